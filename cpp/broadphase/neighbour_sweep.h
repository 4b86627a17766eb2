#pragma once

#include "broadphase/disc_columns.h"
#include "broadphase/pair_list.h"

namespace scree {

/// How a disc finds its two runs, in a part of a level where neither breaks at the end of the table.
struct NeighbourCells {
  /// By item, not by place in the columns.
  const uint32_t* keys;
  const uint32_t* starts;
  uint32_t listShift;
  /// From a key to that of the first of the three cells above it.
  uint32_t toAbove;
};

/// Adds the pairs of the discs from `begin` to `end` with their neighbours: the grid's hottest loop.
void sweepNeighbours(const DiscColumns& columns, const NeighbourCells& cells, uint32_t begin, uint32_t end,
                     PairList& list);

}  // namespace scree
