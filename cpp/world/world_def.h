// The table of a world's options: see schema/table.h.
#pragma once

#include "broadphase/broad_phase.h"
#include "schema/table.h"

namespace scree {

// With no `restitutionThreshold`, it follows from gravity. `substeps` is 0 for 'auto'.
// clang-format off
#define SCREE_WORLD_FIELDS(X) \
  X(0,  gravityX,             "gravity.x",            double,   0,        kSpeedRange) \
  X(1,  gravityY,             "gravity.y",            double,   0,        kSpeedRange) \
  X(2,  minX,                 "bounds.minX",          double,   -kOpen,   kMinSideRange.orNull()) \
  X(3,  minY,                 "bounds.minY",          double,   -kOpen,   kMinSideRange.orNull()) \
  X(4,  maxX,                 "bounds.maxX",          double,   kOpen,    kMaxSideRange.orNull()) \
  X(5,  maxY,                 "bounds.maxY",          double,   kOpen,    kMaxSideRange.orNull()) \
  X(6,  broadPhase, "broadPhase", BroadPhaseKind, BroadPhaseKind::grid, oneOf("grid", "quadtree", "bvh", "brute")) \
  X(7,  substeps,             "substeps",             uint32_t, 0,        kSubstepRange.orKeyword("auto")) \
  X(8,  sleep,                "sleep",                bool,     true,     kFlagRange) \
  X(9,  restitutionThreshold, "restitutionThreshold", Nullable, kNone,    kThresholdRange.orNull()) \
  X(10, fixedStep,            "fixedStep",            double,   1.0 / 60, kFixedStepRange) \
  X(11, groundElevation,      "groundElevation",      double,   0,        kMinSideRange)
// clang-format on

inline constexpr Range kSubstepRange = whole(1, kHuge, "a whole number from 1 to 64", kMaxSubsteps, "at most 64");
inline constexpr Range kFixedStepRange = positive(1e-9, kMaxStep, "from 1e-9 to 1e6");

SCREE_RECORD(World, SCREE_WORLD_FIELDS)

inline Bounds boundsOf(const WorldDef& def) { return {def.minX, def.minY, def.maxX, def.maxY}; }

}  // namespace scree
