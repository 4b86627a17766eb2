#pragma once

#include "body/bodies.h"
#include "broadphase/persistent_bvh.h"

namespace scree {

/// The bodies by place, named by public index. A tree is not built or kept up until something asks for it, and a step
/// never asks for that of the moving bodies.
class BodyTrees {
 public:
  enum Kind : uint8_t {
    /// Static bodies, without terrain that is no trigger.
    statics,
    terrain,
    sleepers,
    moving,
  };
  static constexpr std::array kAll{statics, terrain, sleepers, moving};

  explicit BodyTrees(const Bodies& bodies) : bodies_(bodies) {}

  PersistentBvh& operator[](Kind kind) { return trees_[kind]; }
  [[nodiscard]] bool update(Kind kind);

  /// It is new, or has a new place, shape or zone.
  void notePlaced(uint32_t index);
  void noteGone(uint32_t index);

  /// How often a tree has been built from nothing.
  [[nodiscard]] uint32_t buildCount() const;

 private:
  [[nodiscard]] SlotRange slotsOf(Kind kind) const;
  [[nodiscard]] bool holds(Kind kind, uint32_t slot) const;

  [[nodiscard]] Box boxIn(Kind kind, uint32_t slot) const;

  const Bodies& bodies_;
  std::array<PersistentBvh, kAll.size()> trees_;
};

}  // namespace scree
