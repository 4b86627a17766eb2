#include "broadphase/grid_level.h"

#include <algorithm>

namespace scree {
namespace {

/// A cell's least width, as a share of the largest coordinate. It keeps cell numbers small enough to round.
constexpr double kMinCellShare = 0x1p-48;
/// Up to this many cells per disc, each cell has its own list; beyond, two share one.
constexpr double kDenseCellsPerDisc = 1.6;
/// Beyond this many cells per disc, keys wrap around a table instead of covering the bounding box.
constexpr double kBoxedCellsPerDisc = 7;
/// In a smaller table the runs around one cell could meet each other.
constexpr uint32_t kMinKeys = 64;
/// Share of the table between two rows. 2 minus the golden ratio spreads any number of rows most evenly.
constexpr double kGoldenStride = 0.3819660112501051;

}  // namespace

void GridLevel::layOut(const Bounds& centres, float margin) {
  const double farthest = std::max({-centres.minX, -centres.minY, centres.maxX, centres.maxY});
  cellsPerUnit = 1 / std::max(maxRadius * (2.0 + margin) * kSlack, farthest * kMinCellShare);
  cellRange = {cellOf(centres.minX), cellOf(centres.minY), cellOf(centres.maxX), cellOf(centres.maxY)};

  // Three spare columns keep the runs of one row apart from the next row's, and a spare row lies above the last.
  const double columns = cellRange.maxX - cellRange.minX + 4;
  const double cells = columns * (cellRange.maxY - cellRange.minY + 2);
  listShift = cells <= kDenseCellsPerDisc * count ? 0 : 1;
  keyOffset = 0;
  if (cells <= kBoxedCellsPerDisc * count + kMinKeys) {
    rowStride = static_cast<uint32_t>(columns);
    keyMask = UINT32_MAX;
    keyOffset = 0 - keyOfCell(cellRange.minX, cellRange.minY);
    listCount = (static_cast<uint32_t>(cells) >> listShift) + 1;
  } else {
    const uint32_t keys = std::bit_ceil(std::max(count * 5 / 2, kMinKeys));
    rowStride = static_cast<uint32_t>(keys * kGoldenStride) | 1U;
    keyMask = keys - 1;
    listCount = keys >> listShift;
  }
}

}  // namespace scree
