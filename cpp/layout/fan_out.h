#pragma once

#include "core/buffer.h"
#include "layout/separation_task.h"

namespace scree {

/// Items on one point have no line between them, and a thousand would take long to relax. This lays each such group
/// out around its point, by index: in a row if an axis is locked, and else on a sunflower's spiral, a little too tight.
[[nodiscard]] bool fanOut(const SeparationTask& task, bool& anyMoved);

}  // namespace scree
