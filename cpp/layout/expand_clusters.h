#pragma once

#include "broadphase/pair_list.h"
#include "layout/separation_task.h"

namespace scree {

/// A cluster that covers less area than its items need can only grow from its rim, which takes very many sweeps. This
/// scales each such cluster up about its centre at once. One with a fixed item is left as it is. False without memory.
[[nodiscard]] bool expandClusters(const SeparationTask& task, const PairList& pairs);

}  // namespace scree
