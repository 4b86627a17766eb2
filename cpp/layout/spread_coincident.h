#pragma once

#include "core/buffer.h"
#include "layout/separation_task.h"

namespace scree {

/// Coincident items have no normal between them, and a thousand would take long to relax. This lays each such group out
/// around its point, by index: in a row if an axis is locked, and else on a sunflower (Vogel) spiral, a little too
/// tight. False without memory.
[[nodiscard]] bool spreadCoincident(const SeparationTask& task, bool& anyMoved);

}  // namespace scree
