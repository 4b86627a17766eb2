#pragma once

#include "broadphase/pair_list.h"
#include "core/callback.h"

namespace scree {

/// Adds the pairs of the probes from `begin` to `end` to a list.
using ProbeSearch = Callback<void(uint32_t begin, uint32_t end, PairList& list)>;

/// Has the effect of one such search, to the order of the pairs, but shares it out on the pool.
void shareSearch(uint32_t begin, uint32_t end, PairList& list, ProbeSearch search);

}  // namespace scree
