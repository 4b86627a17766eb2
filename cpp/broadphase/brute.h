#pragma once

#include <span>

#include "broadphase/disc_columns.h"
#include "broadphase/pair_index.h"

namespace scree {

/// Tests every pair: the oracle for the other indexes.
class Brute {
 public:
  [[nodiscard]] bool build(std::span<const Disc> discs, float margin);
  void pairsWithin(PairList& list) const;
  void pairsWith(const Brute& other, PairList& list) const;
  static void listCells(CellList& /*cells*/) {}

 private:
  DiscColumns columns_;
  uint32_t count_ = 0;
};
static_assert(PairIndex<Brute>);

}  // namespace scree
