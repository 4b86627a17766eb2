#pragma once

#include "broadphase/disc_columns.h"
#include "broadphase/pair_index.h"

namespace scree {

/// A loose quadtree. A disc lives in one node alone: the smallest that holds its centre and is as wide as the
/// disc. So nothing is stored twice, and a node needs to look only at itself and at the nodes after it.
class Quadtree {
 public:
  [[nodiscard]] bool build(std::span<const Disc> discs, float margin);
  void pairsWithin(PairList& list) const;
  void pairsWith(const Quadtree& other, PairList& list) const;
  void listCells(CellList& cells) const;

 private:
  struct Square {
    Vec2 centre;
    double halfWidth;
  };

  /// In the pool, a node is followed by all that lie below it.
  struct Node {
    /// Around its own discs, and around all at or below it.
    Box own;
    Box all;
    /// Its own discs, in the columns.
    uint32_t begin;
    uint32_t end;
    /// The first node that is not below it.
    uint32_t next;
    Square square;
  };

  [[nodiscard]] bool buildNode(uint32_t begin, uint32_t end, Square square, uint32_t depth);
  void search(const Quadtree& other, PairList& list) const;

  List<Node> nodes_;
  DiscColumns columns_;
  const Disc* discs_ = nullptr;
  float margin_ = 0;
};
static_assert(PairIndex<Quadtree>);

}  // namespace scree
