#pragma once

#include "broadphase/box_tree.h"
#include "broadphase/pair_index.h"

namespace scree {

/// A BoxTree that is built anew for each step, and searched by descending two nodes at once.
class Bvh {
 public:
  [[nodiscard]] bool build(std::span<const Disc> discs, float margin);
  void pairsWithin(PairList& list) const;
  void pairsWith(const Bvh& other, PairList& list) const;
  void listCells(CellList& cells) const;

 private:
  class Descent;

  BoxTree tree_;
  const Disc* discs_ = nullptr;
};
static_assert(PairIndex<Bvh>);

}  // namespace scree
