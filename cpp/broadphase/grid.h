#pragma once

#include <span>

#include "broadphase/disc_columns.h"
#include "broadphase/grid_levels.h"
#include "broadphase/pair_index.h"

namespace scree {

/// The preallocated linked-list grid. Discs are binned into `head` and `next` arrays, so no cell has a capacity;
/// the lists are then walked once to lay the discs out in cell order, where neighbouring cells form one run.
/// What it finds follows from the discs of the last build alone.
class Grid {
 public:
  [[nodiscard]] bool build(std::span<const Disc> discs, float margin);
  /// Both can sample, for a list with a quota.
  void pairsWithin(PairList& list) const;
  void pairsWith(const Grid& other, PairList& list) const;
  /// The cells that hold a centre.
  void listCells(CellList& cells) const;

 private:
  /// The lists that one thread builds, and where their discs go in the columns.
  struct Band {
    uint32_t firstList, endList;
    uint32_t firstItem, itemCount;
  };

  void findKeys(const Disc* discs, uint32_t begin, uint32_t end);
  void buildLists(Band& band, uint32_t count);
  void flatten(const Band& band, uint32_t count);

  void pairsOnLevel(const GridLevel& level, PairList& list) const;
  void pairsAcross(const GridLevel& own, const Grid& other, const GridLevel& theirs, PairList& list) const;

  GridLevels levels_;
  /// Per list: its first disc while linking, and afterwards where its run starts in the columns.
  Buffer<uint32_t> head_;
  Buffer<uint32_t> next_;
  /// Per disc, in the order given.
  Buffer<uint32_t> key_;
  DiscColumns columns_;
};
static_assert(PairIndex<Grid>);

}  // namespace scree
