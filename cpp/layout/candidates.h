#pragma once

#include <optional>

#include "broadphase/broad_phase.h"
#include "layout/items.h"

namespace scree {

/// Finds the pairs of items that may overlap, with the same broad phases as a world. Those work in floats, so the items
/// are first recentred, scaled to a typical size, and given discs that are rounded outward.
class Candidates {
 public:
  struct Request {
    BroadPhaseKind kind = BroadPhaseKind::grid;
    /// Added to each half size, which then grows by the share `slack`.
    double halfPadding = 0;
    double slack = 0;
    /// The most pairs that are wanted. Past it, a `salt` selects a sample of them; without one the search gives up.
    uint32_t budget = 0;
    std::optional<uint32_t> salt;
  };

  /// An item that has no finite position or size is in no pair.
  [[nodiscard]] BroadPhase::Outcome find(const Items& items, const Request& request);
  /// By the items' numbers, in an order that follows from the items and the request alone.
  [[nodiscard]] PairList& pairs() { return broadPhase_.pairs(); }

  /// Whether two items, as large as they were asked for, overlap beyond doubt. It reads less memory than an exact test.
  [[nodiscard]] bool surelyOverlap(uint32_t i, uint32_t j) const {
    if (!areInOrder_) return false;
    const Vec2f between = centreOf(discs_[j]) - centreOf(discs_[i]);
    const float reach = discs_[i][2] + discs_[j][2];
    return dot(between, between) < reach * std::abs(reach);
  }

 private:
  BroadPhase broadPhase_{0};
  /// Items with a size from the front; points, which cannot overlap each other, from the back.
  Buffer<Disc> discs_;
  Buffer<uint32_t> numbers_;
  bool areInOrder_ = false;
};

}  // namespace scree
