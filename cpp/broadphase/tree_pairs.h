#pragma once

#include "broadphase/pair_index.h"
#include "broadphase/persistent_bvh.h"

namespace scree {

/// Adds each disc (first) with each item of the tree (second) whose box overlaps its fatBoxOf(). It is fastest where
/// discs that follow each other lie near each other.
void findPairsWithTree(std::span<const Disc> discs, PersistentBvh& tree, PairList& list);

}  // namespace scree
