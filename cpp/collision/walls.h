#pragma once

#include "body/step_context.h"
#include "collision/contact.h"
#include "core/callback.h"
#include "core/list.h"
#include "geometry/bounds.h"

namespace scree {

/// The world's bounds. A body that is near a wall when a step begins gets a contact like any other; containInWalls()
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
  [[nodiscard]] Float4 separations(Float4 pose) const {
    return (limits_ - outwards(pose)) - splatLane<kRadiusLane>(pose);
  }
  /// Bit i is set if the body is within `margin` times its radius of side i. The margin is below 1.
  [[nodiscard]] uint32_t sidesNear(Float4 pose, float margin) const {
    return laneBits(separations(pose) < splatLane<kRadiusLane>(pose) * margin);
  }
  /// Visits, in order, the slots for which sidesNear() gives a side.
  void forEachNear(std::span<const Float4> poses, float margin, Callback<void(uint32_t)> visit) const;
  /// (x, y, 0, 0), pointing out of the world.
  static Float4 normal(uint32_t side);

  /// With no side farther than `distance` from the origin.
  [[nodiscard]] Walls within(float distance) const {
    Walls inner = *this;
    inner.limits_ = min(limits_, splat(distance));
    return inner;
  }

 private:
  Float4 limits_ = splat(static_cast<float>(Bounds::kOpen));
  bool isOpen_ = true;
};

}  // namespace scree
