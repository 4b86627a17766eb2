#pragma once

#include "continuous/static_sweep.h"
#include "terrain/terrain.h"

namespace scree {

/// After the bodies have moved, takes back every move through a static body, a wall or a cliff. It gives false if there
/// was no memory to list an impact.
[[nodiscard]] bool enforceBarriers(Scene& scene, StaticSweep& statics, Terrain& terrain, const StepContext& step,
                                   List<ContactResult>& impacts);

}  // namespace scree
