#pragma once

#include "broadphase/pair_list.h"
#include "layout/separation_task.h"

namespace scree {

/// A heap that covers less ground than its items need can only grow from its rim, which takes sweeps without end. This
/// scales each such heap up about its centre at once. One with a fixed item is left as it is.
[[nodiscard]] bool swellHeaps(const SeparationTask& task, const PairList& pairs);

}  // namespace scree
