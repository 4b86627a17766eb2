// The work is split in three, a block of discs at a time, so that each loop has few enough values to keep in registers:
// find each disc's two runs; test four discs of each, with no branch; visit only those with a hit or a longer run.
#include "broadphase/neighbour_sweep.h"

#include <algorithm>
#include <array>

#include "broadphase/run_scan.h"

namespace scree {
namespace {

constexpr uint32_t kBlockSize = 256;  // discs

/// A disc's two runs of candidates: the rest of its own cell with the next cell, and three cells of the row above.
struct Runs {
  uint32_t besideCount;
  uint32_t above;
  uint32_t aboveCount;
  /// For each run, as in a Finding: the lanes that lie within it, and whether it is long.
  uint32_t lanes;
};

/// The low byte is for the run beside, and the next for the run above: four bits for the hits, and one for a run that
/// is longer. The rest is the disc's place in the block.
using Finding = uint32_t;
constexpr uint32_t kAboveShift = 8;
constexpr uint32_t kPlaceShift = 16;
constexpr uint32_t kLongRuns = 0x1010;

/// Returns the sum of the runs' lengths.
template <uint32_t ListShift>
[[gnu::noinline]] uint32_t findRuns(const uint32_t* items, const NeighbourCells& cells, uint32_t begin, uint32_t end,
                                    Runs* runs) {
  static constexpr std::array<uint8_t, kLanes + 2> kLanesOf{0, 1, 3, 7, 15, 31};
  const auto lanesOf = [](uint32_t count) -> uint32_t { return kLanesOf[std::min(count, kLanes + 1)]; };
  const NeighbourCells local = cells;
  uint32_t tests = 0;
  for (uint32_t i = begin; i < end; ++i) {
    const uint32_t key = local.keys[items[i]];
    const uint32_t besideCount = local.starts[((key + 1) >> ListShift) + 1] - (i + 1);
    const uint32_t above = local.starts[(key + local.toAbove) >> ListShift];
    const uint32_t aboveCount = local.starts[((key + local.toAbove + 2) >> ListShift) + 1] - above;
    *runs++ = {besideCount, above, aboveCount, lanesOf(besideCount) | lanesOf(aboveCount) << kAboveShift};
    tests += besideCount + aboveCount;
  }
  return tests;
}

/// Returns how many discs have a hit or a long run.
[[gnu::noinline]] uint32_t screen(const DiscColumns& columns, uint32_t begin, uint32_t count, float marginShare,
                                  const Runs* runs, Finding* findings) {
  const float* const x = columns.x.data();
  const float* const y = columns.y.data();
  const float* const radius = columns.radius.data();
  const Float4 margin = splat(marginShare);
  Finding* kept = findings;
  for (uint32_t place = 0; place < count; ++place) {
    const uint32_t i = begin + place;
    const Probe probe{splat(x[i]), splat(y[i]), splat(radius[i])};
    const auto hitsFrom = [&](uint32_t at) { return probe.hits(x + at, y + at, radius + at, margin); };
    const uint32_t found =
        (hitsFrom(i + 1) | hitsFrom(runs[place].above) << kAboveShift | kLongRuns) & runs[place].lanes;
    *kept = found | place << kPlaceShift;
    kept += found != 0 ? 1 : 0;
  }
  return static_cast<uint32_t>(kept - findings);
}

}  // namespace

void sweepNeighbours(const DiscColumns& columns, const NeighbourCells& cells, uint32_t begin, uint32_t end,
                     PairList& list) {
  // Both are written before they are read.
  std::array<Runs, kBlockSize> runs;
  std::array<Finding, kBlockSize> findings;
  RunScan<false> scan(columns, columns, ProbeIs::first, list);
  const auto findRunsOfBlock = cells.listShift == 0 ? findRuns<0> : findRuns<1>;
  for (; begin < end && !scan.isFull(); begin += kBlockSize) {
    const uint32_t count = std::min(kBlockSize, end - begin);
    list.tests += findRunsOfBlock(columns.item.data(), cells, begin, begin + count, runs.data());
    const uint32_t findingCount = screen(columns, begin, count, list.margin, runs.data(), findings.data());
    for (const Finding found : std::span(findings.data(), findingCount)) {
      const Runs& own = runs[found >> kPlaceShift];
      const uint32_t disc = begin + (found >> kPlaceShift);
      scan.addHits(disc, disc + 1, found & lowBits(kLanes));
      scan.addHits(disc, own.above, (found >> kAboveShift) & lowBits(kLanes));
      if ((found & kLongRuns) == 0) continue;
      const auto scanRest = [&](uint32_t at, uint32_t length) {
        if (length <= kLanes) return;
        list.tests -= length - kLanes;
        scan.scan(at + kLanes, at + length);
      };
      scan.setProbe(disc);
      scanRest(disc + 1, own.besideCount);
      scanRest(own.above, own.aboveCount);
      if (scan.isFull()) break;
    }
  }
  scan.finish();
}

}  // namespace scree
