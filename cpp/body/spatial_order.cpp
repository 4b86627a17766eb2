#include "body/spatial_order.h"

#include <bit>

#include "core/threads.h"

namespace scree {
namespace {

/// In cells, which hold about one disc each.
constexpr uint32_t kTileSide = 64;
/// In diameters. Discs that seem sparser than this are more likely a crowd and an outlier.
constexpr double kWidestCell = 3;
/// Past this many cells for each disc, their numbers wrap, and far places share one.
constexpr uint32_t kCellsPerDisc = 2;
/// Neighbours in a row share a key, which leaves the sort fewer to count.
constexpr uint32_t kCellsPerKey = 2;

/// Rounds down to eight values in an octave.
float coarse(double length) {
  return std::bit_cast<float>(std::bit_cast<uint32_t>(static_cast<float>(length)) & 0xFFF00000U);
}

}  // namespace

bool listInSpatialOrder(std::span<const Disc> discs, PairSorter& sorter, List<SortEntry>& order) {
  const auto count = static_cast<uint32_t>(discs.size());
  order.clear();
  if (!order.makeRoom(count)) return false;
  const auto [low, high] = rangeOf(discs);
  // The mean of their bits is close to the geometric mean, which a giant does not sway.
  uint64_t radiusBits = 0;
  for (const Disc& disc : discs) radiusBits += std::bit_cast<Uint4>(disc)[kRadiusLane];
  const double diameter = 2 * std::bit_cast<float>(static_cast<uint32_t>(radiusBits / count));
  const Vec2 span = widen(centreOf(high)) - widen(centreOf(low));
  // The cells stay put while a pile settles. A new order of its contacts would stir it.
  const double cellSize = coarse(std::clamp(std::sqrt(span.x * span.y / count), diameter, kWidestCell * diameter));
  const double cellsPerUnit = 1 / cellSize;
  const Vec2 corner{std::floor(low[0] / cellSize) * cellSize, std::floor(low[1] / cellSize) * cellSize};
  const Vec2 extent = widen(centreOf(high)) - corner;
  // Lengths lie from 1e-9 to 1e10, so the quotient fits 64 bits.
  const auto cellOf = [=](double distance) {
    return static_cast<uint32_t>(static_cast<int64_t>(distance * cellsPerUnit));
  };
  const uint32_t tilesInRow = cellOf(extent.x) / kTileSide + 1;
  const uint32_t tileHeight = std::min(cellOf(extent.y), kTileSide - 1) + 1;
  const uint32_t mask = std::bit_ceil(kCellsPerDisc * count + kTileSide * tileHeight) / kCellsPerKey - 1;

  SortEntry* const entries = order.extend(count);
  Blocks(count).forEach([=](uint32_t begin, uint32_t end) {
    for (uint32_t i = begin; i < end; ++i) {
      const uint32_t column = cellOf(discs[i][0] - corner.x);
      const uint32_t row = cellOf(discs[i][1] - corner.y);
      const uint32_t tile = row / kTileSide * tilesInRow + column / kTileSide;
      const uint32_t cell = (tile * tileHeight + row % kTileSide) * kTileSide + column % kTileSide;
      entries[i] = {cell / kCellsPerKey & mask, i};
    }
  });
  return sorter.sort(order, mask + 1);
}

}  // namespace scree
