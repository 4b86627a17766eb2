#pragma once

#include <span>

#include "core/pair_sort.h"
#include "geometry/circle.h"

namespace scree {

/// Lists the discs tile by tile, and row by row within a tile, so that any few thousand in turn fill a rough square:
/// see Solver. Tiles go in rows as the grid's cells do, so a thread works on the same part of the world in every
/// stage. Each entry's `b` is the number of a disc, and ties keep their order.
[[nodiscard]] bool listInSpatialOrder(std::span<const Disc> discs, PairSorter& sorter, List<SortEntry>& order);

}  // namespace scree
