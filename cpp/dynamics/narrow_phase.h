#pragma once

#include "core/list.h"
#include "dynamics/contact.h"
#include "dynamics/walls.h"

namespace scree {

/// Adds a pair for each wall that a dynamic figure could reach in this step.
[[nodiscard]] bool addFiguresAtWalls(const Bodies& bodies, const Walls& walls, float dt, List<Contact>& pairs);

/// Adds the contacts between the parts of the pair's two bodies, in key order and without impulses.
[[nodiscard]] bool collideParts(const Contact& pair, const Bodies& bodies, const Walls& walls, float dt,
                                List<PartContact>& contacts);

}  // namespace scree
