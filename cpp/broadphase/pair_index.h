#pragma once

#include <concepts>
#include <span>

#include "broadphase/pair_list.h"
#include "core/list.h"
#include "geometry/box.h"

namespace scree {

/// The disc's box, grown by `margin` times its radius. Two such overlap if areNear() holds, whatever the rounding.
inline Box fatBoxOf(Disc disc, float margin) { return Box::around(disc * Float4{1, 1, 1, 1.0001F + margin}); }

/// The cells or nodes of an index, for drawing.
struct CellList {
  Bounds within;
  /// (minX, minY, maxX, maxY)
  List<Float4> cells;
  bool ranOut = false;

  void offer(const Bounds& cell) {
    if (!cell.overlaps(within)) return;
    const Vec2f low = narrow({cell.minX, cell.minY});
    const Vec2f high = narrow({cell.maxX, cell.maxY});
    ranOut = !cells.push(Float4{low.x, low.y, high.x, high.y}) || ranOut;
  }
};

/// All that a broad phase must do. Each finds exactly the pairs of discs for which areNear() holds.
template <class Index>
concept PairIndex =
    requires(Index index, const Index& other, std::span<const Disc> discs, PairList list, CellList cells) {
      // With the largest margin that a search will use. The discs outlive the searches. False without memory.
      { index.build(discs, list.margin) } -> std::same_as<bool>;
      // Adds each pair of its own discs once, by their numbers.
      index.pairsWithin(list);
      // Adds each pair of one of its own discs (first) and one of the other's (second).
      index.pairsWith(other, list);
      index.listCells(cells);
    };

}  // namespace scree
