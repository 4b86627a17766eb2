#pragma once

#include "broadphase/pair_list.h"
#include "core/callback.h"

namespace scree {

/// Adds the pairs of the probes from `begin` to `end` to a list.
using ProbeSearch = Callback<void(uint32_t begin, uint32_t end, PairList& list)>;

/// Runs the search on the pool, and gives the same pairs in the same order as one thread would.
void shareSearch(uint32_t begin, uint32_t end, PairList& list, ProbeSearch search);

}  // namespace scree
