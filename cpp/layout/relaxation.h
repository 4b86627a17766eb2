#pragma once

#include "broadphase/pair_list.h"
#include "layout/separation_task.h"

namespace scree {

/// Depths are shares of the smaller item's half size.
struct OverlapTally {
  double worst = 0;
  double squares = 0;
  /// Between two fixed items, which the other two leave out.
  double worstFixed = 0;
};

/// The passes of separate() over the pairs and the items.
class Relaxation {
 public:
  /// With a lock, `starts` is the other coordinate as the caller gave it.
  Relaxation(const SeparationTask& task, const double* starts) : task_(task), items_(task.items), starts_(starts) {}

  [[nodiscard]] OverlapTally measure(const PairList& pairs) const;
  /// Sets the marks of the free items that overlap by more than the tolerance.
  void markOverlapping(const PairList& pairs, bool* marks) const;

  /// Moves each overlapping pair apart by `gain` times its depth, and returns the worst depth that it met. If `shake`
  /// is not 0, it seeds some pushes in other directions, to free items that are jammed.
  [[nodiscard]] double sweep(const PairList& pairs, double gain, uint32_t shake) const;

  /// Brings every free item inside the bounds, and to numbers that the caller can store. Returns whether all fit.
  [[nodiscard]] bool confine() const;

 private:
  /// The way that j must go to clear i.
  [[nodiscard]] Vec2 pushOf(uint32_t i, uint32_t j, uint32_t chance) const;
  [[nodiscard]] double depthOf(uint32_t i, uint32_t j) const;
  [[nodiscard]] bool comesAfter(uint32_t i, uint32_t j, double apart) const;
  void move(uint32_t i, Vec2 by) const;

  const SeparationTask& task_;
  const Items& items_;
  const double* starts_;
};

}  // namespace scree
