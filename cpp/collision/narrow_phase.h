#pragma once

#include "body/step_context.h"
#include "collision/contact.h"
#include "collision/walls.h"
#include "core/list.h"
#include "core/pair_sort.h"

namespace scree {

/// Adds a pair for each wall that a dynamic compound shape could reach in this step.
[[nodiscard]] bool addCompoundsAtWalls(const Bodies& bodies, const Walls& walls, const StepContext& step,
                                       List<SortEntry>& pairs);

/// Two slots, of which the first is dynamic, in the sense that a ConvexContact has.
inline SortEntry pairOf(const Bodies& bodies, uint32_t dynamic, uint32_t other) {
  const bool turns = bodies.isDynamic(other) && bodies.indexAt[other] < bodies.indexAt[dynamic];
  return {turns ? other : dynamic, turns ? dynamic : other};
}

/// What the pair's tolerances are shares of. What cannot be pushed sets none: it may be a line.
inline float thicknessOfPair(const Bodies& bodies, uint32_t dynamic, uint32_t other) {
  const float own = bodies.thicknessIn(dynamic);
  return bodies.isDynamic(other) ? std::min(own, bodies.thicknessIn(other)) : own;
}

/// Adds the contacts between the children of the pair's two bodies, in key order and without impulses.
[[nodiscard]] bool collideChildren(const SortEntry& pair, const Bodies& bodies, const Walls& walls,
                                   const StepContext& step, List<ConvexContact>& contacts);

}  // namespace scree
