#pragma once

#include <array>

#include "core/lanes.h"

namespace scree {

/// Which constraints the four lanes of a batch hold, and their two solver bodies.
struct BatchLanes {
  static constexpr uint32_t kUnused = UINT32_MAX;

  std::array<uint32_t, kLanes> a;
  std::array<uint32_t, kLanes> b;
  std::array<uint32_t, kLanes> constraint;
};

/// Visits the lane and the constraint.
template <class Visit>
[[gnu::always_inline]] inline void forEachUsedLane(const BatchLanes& lanes, Visit visit) {
#pragma GCC unroll 4
  for (uint32_t lane = 0; lane < kLanes; ++lane) {
    if (lanes.constraint[lane] != BatchLanes::kUnused) visit(lane, lanes.constraint[lane]);
  }
}

/// Unused lanes have no mass to divide by.
inline Float4 inverseOrZero(Float4 value) { return select(value > 0, 1 / value, Float4{}); }
}  // namespace scree
