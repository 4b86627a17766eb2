#pragma once

#include "body/step_context.h"
#include "collision/body_groups.h"
#include "collision/contact.h"
#include "collision/scene.h"

namespace scree {

/// How many pairs one search may find before it counts as a pair overflow.
uint32_t pairBudget(Rule rule, uint64_t bodyCount);

/// Finds the pairs of bodies that may touch in a step, at least one of them moving, and sorts them by what they need.
class PairSearch {
 public:
  explicit PairSearch(Scene& scene) : scene_(scene) {}

  void setKind(BroadPhaseKind kind) { broadPhase_.setKind(kind); }

  /// `salt` varies the sample that a pair overflow gets.
  [[nodiscard]] bool find(float dt, uint32_t salt);

  // All name bodies by slot, in no stated order.
  /// Solid pairs of circles.
  [[nodiscard]] PairList& circles() { return broadPhase_.pairs(); }
  /// Solid pairs with a compound shape, in the sense that a ConvexContact has.
  [[nodiscard]] List<SortEntry>& withCompounds() { return withCompounds_; }
  /// Pairs that only report.
  [[nodiscard]] std::span<const std::array<uint32_t, 2>> reporting() const { return reporting_; }
  [[nodiscard]] bool isSaturated() const { return isSaturated_; }

  /// Of the moving bodies as they stand.
  [[nodiscard]] bool listCells(CellList& cells);

 private:
  [[nodiscard]] bool index(float dt);
  [[nodiscard]] bool findMoving(uint32_t first, uint32_t second, uint32_t salt);
  [[nodiscard]] bool findResting(uint32_t first, Zone zone, uint32_t salt);
  [[nodiscard]] bool sortOut(uint32_t from);

  Scene& scene_;
  BodyGroups groups_;
  BroadPhase broadPhase_{kContactMargin};
  List<SortEntry> withCompounds_;
  List<std::array<uint32_t, 2>> reporting_;
  bool isSaturated_ = false;
};

}  // namespace scree
