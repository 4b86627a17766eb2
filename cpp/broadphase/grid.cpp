// Building the grid. Searching it is in grid_pairs.cpp.
#include "broadphase/grid.h"

#include <algorithm>

namespace scree {

bool Grid::build(std::span<const Disc> discs, float margin) {
  levels_.plan(discs, margin);
  if (discs.empty()) return true;
  const auto count = static_cast<uint32_t>(discs.size());
  if (!head_.reserveScratch(levels_.listCount() + 1) || !next_.reserve(count + 1) || !key_.reserve(count) ||
      !columns_.reserve(count)) {
    levels_.clear();
    return false;
  }

  if (levels_.all().size() == 1) {
    // A copy, which the compiler knows that no store can change.
    link(discs, [only = levels_.all()[0]](float /*radius*/) -> const GridLevel& { return only; });
  } else {
    link(discs, [&](float radius) -> const GridLevel& { return levels_.levelOf(radius); });
  }
  flatten(count);
  columns_.fill(discs);
  return true;
}

template <class LevelOf>
[[gnu::always_inline]] inline void Grid::link(std::span<const Disc> discs, LevelOf levelOf) {
  uint32_t* const head = head_.data();
  uint32_t* const next = next_.data();
  uint32_t* const keys = key_.data();
  // Every list ends in a link that points at itself, so walking past the end is harmless.
  const auto end = static_cast<uint32_t>(discs.size());
  std::fill_n(head, levels_.listCount(), end);
  next[end] = end;

  // Backwards, so that each list comes out in ascending order.
  for (uint32_t i = end; i-- > 0;) {
    const Disc& disc = discs[i];
    const GridLevel& level = levelOf(disc[kRadiusLane]);
    const uint32_t key = level.keyAt(disc[0], disc[1]);
    uint32_t& first = head[level.firstList + (key >> level.listShift)];
    keys[i] = key;
    next[i] = first;
    first = i;
  }
}

void Grid::flatten(uint32_t count) {
  uint32_t* const head = head_.data();
  const uint32_t* const next = next_.data();
  uint32_t* const order = columns_.item.data();
  const uint32_t listCount = levels_.listCount();
  uint32_t placed = 0;
  for (uint32_t list = 0; list < listCount; ++list) {
    uint32_t i = head[list];
    head[list] = placed;
    const auto follow = [&] {
      order[placed] = i;
      placed += i != count ? 1 : 0;
      i = next[i];
    };
    // Most lists are shorter than three, and following their end is cheaper than mispredicting it.
    follow();
    follow();
    follow();
    while (i != count) follow();
  }
  head[listCount] = placed;
}

void Grid::listCells(CellList& cells) const {
  for (const GridLevel& level : levels_.all()) {
    const double size = 1 / level.cellsPerUnit;
    const auto cellOf = [&](uint32_t at) {
      return std::array{level.cellOf(columns_.x[at]), level.cellOf(columns_.y[at])};
    };
    for (uint32_t list = level.firstList; list < level.firstList + level.listCount; ++list) {
      for (uint32_t at = head_[list]; at < head_[list + 1]; ++at) {
        const auto [column, row] = cellOf(at);
        const Bounds cell{(column - 0.5) * size, (row - 0.5) * size, (column + 0.5) * size, (row + 0.5) * size};
        if (!cell.overlaps(cells.within)) continue;
        uint32_t earlier = at;
        while (earlier > head_[list] && cellOf(earlier - 1) != cellOf(at)) --earlier;
        if (earlier == head_[list]) cells.offer(cell);
      }
    }
  }
}

}  // namespace scree
