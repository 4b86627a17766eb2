// Searching the grid.
#include <algorithm>

#include "broadphase/grid.h"
#include "broadphase/neighbour_sweep.h"
#include "broadphase/run_scan.h"
#include "broadphase/shared_search.h"

namespace scree {
namespace {

/// One level as a search reads it: by value, so that its fields stay in registers.
struct LevelRuns {
  GridLevel level;
  /// Where each of the level's lists starts in the columns.
  const uint32_t* starts;

  [[nodiscard]] uint32_t startOf(uint32_t key) const { return starts[key >> level.listShift]; }
  [[nodiscard]] uint32_t endOf(uint32_t key) const { return starts[(key >> level.listShift) + 1]; }

  /// Scans from `begin`, which lies in the list of `firstKey`, to the end of the cell `more` cells further on.
  template <class Scan>
  [[gnu::always_inline]] void scanCells(Scan& scan, uint32_t begin, uint32_t firstKey, uint32_t more) const {
    const uint32_t lastKey = (firstKey + more) & level.keyMask;
    if (lastKey < firstKey) [[unlikely]] {
      scan.scan(begin, level.endItem());
      begin = level.firstItem;
    }
    scan.scan(begin, endOf(lastKey));
  }
};

/// Roughly the number of runs that it takes for every disc of one level to probe another.
double probeCost(const GridLevel& probes, const GridLevel& targets) {
  constexpr double kRunsForAnyProbe = 3;
  return kRunsForAnyProbe * probes.count + 2 * probes.radiusSum * targets.cellsPerUnit;
}

/// Scans every cell in which a partner of the disc could have its centre.
template <class Scan>
[[gnu::always_inline]] inline void probe(Scan& scan, double x, double y, double reach, const LevelRuns& runs,
                                         const float* targetY) {
  const GridLevel& level = runs.level;
  const double firstColumn = std::max(level.cellOf(x - reach), level.cellRange.minX);
  const double firstRow = std::max(level.cellOf(y - reach), level.cellRange.minY);
  const double moreColumns = std::min(level.cellOf(x + reach), level.cellRange.maxX) - firstColumn;
  const double moreRows = std::min(level.cellOf(y + reach), level.cellRange.maxY) - firstRow;
  if (moreColumns < 0 || moreRows < 0) return;

  const bool wraps = level.wraps();
  if (moreRows * kLanes >= level.count || (wraps && (moreRows + 1) * (moreColumns + 3) >= level.keyMask)) {
    scan.scan(level.firstItem, level.endItem());
    return;
  }

  // In a wrapped table, the rows of a probe larger than the level's own discs can share lists.
  const bool rowsMayMeet = wraps && (moreRows > 2 || moreColumns > 2);
  const uint32_t more = GridLevel::wrapped(moreColumns);
  const uint32_t lastRow = GridLevel::wrapped(moreRows);
  uint32_t key = level.keyOfCell(firstColumn, firstRow);
  for (uint32_t row = 0; row <= lastRow; ++row) {
    const uint32_t before = scan.count();
    runs.scanCells(scan, runs.startOf(key), key, more);
    if (rowsMayMeet) {
      scan.keepIf(before, [&](uint32_t target) { return level.cellOf(targetY[target]) == firstRow + row; });
    }
    key = (key + level.rowStride) & level.keyMask;
  }
}

}  // namespace

void Grid::pairsWithin(PairList& list) const {
  const auto levels = levels_.all();
  for (size_t i = 0; i < levels.size(); ++i) {
    pairsOnLevel(levels[i], list);
    for (size_t smaller = 0; smaller < i; ++smaller) pairsAcross(levels[smaller], *this, levels[i], list);
  }
}

void Grid::pairsWith(const Grid& other, PairList& list) const {
  for (const GridLevel& own : levels_.all()) {
    for (const GridLevel& theirs : other.levels_.all()) pairsAcross(own, other, theirs, list);
  }
}

// Each disc looks at half of its neighbours, so that a pair is met once: at the rest of its own cell with the next,
// and at three cells of the row above.
void Grid::pairsOnLevel(const GridLevel& level, PairList& list) const {
  const LevelRuns runs{level, head_.data() + level.firstList};
  const auto scanEach = [&](uint32_t begin, uint32_t end) {
    searchRuns(columns_, columns_, ProbeIs::first, list, [&](auto& scan) {
      for (uint32_t i = begin; i < end && !scan.isFull(); ++i) {
        const uint32_t key = key_[columns_.item[i]];
        const uint32_t above = (key + level.rowStride - 1) & level.keyMask;
        scan.setProbe(i);
        runs.scanCells(scan, i + 1, key, 1);
        runs.scanCells(scan, runs.startOf(above), above, 2);
      }
    });
  };
  const auto sweep = [&](uint32_t begin, uint32_t end, uint32_t toAbove) {
    shareSearch(begin, end, list, [&](uint32_t from, uint32_t to, PairList& found) {
      sweepNeighbours(columns_, {key_.data(), runs.starts, level.listShift, toAbove}, from, to, found);
    });
  };

  if (list.quota != 0) {
    scanEach(level.firstItem, level.endItem());
  } else if (!level.wraps()) {
    sweep(level.firstItem, level.endItem(), level.rowStride - 1);
  } else {
    // A run breaks at the end of the table only for the last cell, and for two cells one row earlier.
    const uint32_t wrapKey = level.keyMask - level.rowStride;
    const uint32_t atWrap = runs.startOf(wrapKey);
    const uint32_t pastWrap = runs.endOf(wrapKey + 1);
    const uint32_t lastCell = runs.startOf(level.keyMask);
    sweep(level.firstItem, atWrap, level.rowStride - 1);
    scanEach(atWrap, pastWrap);
    sweep(pastWrap, lastCell, level.rowStride - 1 - (level.keyMask + 1));
    scanEach(lastCell, level.endItem());
  }
}

// Many small discs can each probe a few large cells, or a few large discs many small cells: whichever is cheaper.
void Grid::pairsAcross(const GridLevel& own, const Grid& other, const GridLevel& theirs, PairList& list) const {
  const bool ownProbes = probeCost(own, theirs) <= probeCost(theirs, own);
  const GridLevel& probeLevel = ownProbes ? own : theirs;
  const GridLevel& targetLevel = ownProbes ? theirs : own;
  const DiscColumns& probes = ownProbes ? columns_ : other.columns_;
  const Grid& targets = ownProbes ? other : *this;

  shareSearch(probeLevel.firstItem, probeLevel.endItem(), list, [&](uint32_t begin, uint32_t end, PairList& found) {
    searchRuns(probes, targets.columns_, ownProbes ? ProbeIs::first : ProbeIs::second, found, [&](auto& scan) {
      const LevelRuns runs{targetLevel, targets.head_.data() + targetLevel.firstList};
      const double margin = static_cast<double>(list.margin) * std::min(own.maxRadius, theirs.maxRadius);
      for (uint32_t i = begin; i < end && !scan.isFull(); ++i) {
        const double reach = (margin + probes.radius[i] + runs.level.maxRadius) * GridLevel::kSlack;
        scan.setProbe(i);
        probe(scan, probes.x[i], probes.y[i], reach, runs, targets.columns_.y.data());
      }
    });
  });
}

}  // namespace scree
