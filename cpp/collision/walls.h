#pragma once

#include "core/callback.h"
#include "core/list.h"
#include "collision/contact.h"
#include "body/step_context.h"
#include "geometry/bounds.h"

namespace scree {

/// The world's bounds. A body that is near a wall when a step begins gets a contact like any other; contain()
/// catches the rest, at any speed.
class Walls {
 public:
  /// In the order +x, +y, -x, -y.
  static constexpr uint32_t kSides = 4;

  void set(const Bounds& bounds);
  [[nodiscard]] bool isOpen() const { return isOpen_; }

  /// How far out the side lies, along its normal.
  [[nodiscard]] float limit(uint32_t side) const { return laneOf(limits_, side); }
  /// A position or a velocity along each side's normal.
  static Float4 outwards(Float4 pose) { return lowHalves(pose, -pose); }
  /// From the rim to each side, negative past it.
  [[nodiscard]] Float4 gaps(Float4 pose) const { return (limits_ - outwards(pose)) - splatLane<kRadiusLane>(pose); }
  /// Bit i is set if the body has a contact with side i.
  [[nodiscard]] uint32_t sidesNear(Float4 pose) const {
    return laneBits(gaps(pose) < splatLane<kRadiusLane>(pose) * kContactMargin);
  }
  /// Visits, in order, the slots for which sidesNear() gives a side.
  void forEachNear(std::span<const Float4> poses, Callback<void(uint32_t)> visit) const;
  /// (x, y, 0, 0), pointing out of the world.
  static Float4 normal(uint32_t side);

  /// Brings back the dynamic bodies that have passed a wall, and stops any body at the end of float range.
  /// It gives false if there was no memory to list an impact.
  [[nodiscard]] bool contain(Bodies& bodies, const StepContext& step, List<Touch>& impacts) const;

 private:
  [[nodiscard]] bool bringBack(Bodies& bodies, uint32_t slot, const StepContext& step, List<Touch>& impacts) const;
  [[nodiscard]] bool bringBackFigure(Bodies& bodies, uint32_t slot, const StepContext& step,
                                     List<Touch>& impacts) const;

  Float4 limits_ = splat(static_cast<float>(Bounds::kOpen));
  bool isOpen_ = true;
};

}  // namespace scree
