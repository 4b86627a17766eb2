#pragma once

#include "core/list.h"
#include "collision/contact.h"
#include "collision/walls.h"

namespace scree {

/// Adds a pair for each wall that a dynamic figure could reach in this step.
[[nodiscard]] bool addFiguresAtWalls(const Bodies& bodies, const Walls& walls, float dt, List<Contact>& pairs);

/// Two slots, of which the first is dynamic, in the sense that a PartContact has.
inline Contact pairOf(const Bodies& bodies, uint32_t dynamic, uint32_t other) {
  const bool turns = bodies.isDynamic(other) && bodies.indexAt[other] < bodies.indexAt[dynamic];
  return {turns ? other : dynamic, turns ? dynamic : other, 0, 0};
}

/// Adds the contacts between the parts of the pair's two bodies, in key order and without impulses.
[[nodiscard]] bool collideParts(const Contact& pair, const Bodies& bodies, const Walls& walls, float dt,
                                List<PartContact>& contacts);

}  // namespace scree
