#pragma once

#include "body/step_context.h"

namespace scree {

/// Moves every dynamic and kinematic body as if it touched nothing, all substeps in one visit. The old poses
/// become the previous ones. The solver then overrules this for the bodies that do touch.
void integrateFreeBodies(Bodies& bodies, const StepContext& step);

/// Takes whole turns off large angles, before a float gets too coarse to turn smoothly.
void unwindAngles(Bodies& bodies);

}  // namespace scree
