#pragma once

#include "body/step_context.h"
#include "collision/contact.h"
#include "collision/walls.h"

namespace scree {

/// Moves back the dynamic bodies that have passed a wall, and stops any body at the largest allowed coordinate. It
/// gives false if there was no memory to list an impact.
[[nodiscard]] bool containInWalls(const Walls& walls, Bodies& bodies, const StepContext& step,
                                  List<ContactResult>& impacts);

}  // namespace scree
