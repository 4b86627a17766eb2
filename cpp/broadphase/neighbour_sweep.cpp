// The work is split in two, a block of discs at a time. The first pass tests four discs of each run, with no branch
// and few enough values to stay in registers. The second visits only the discs that have a hit or a longer run.
#include "broadphase/neighbour_sweep.h"

#include <algorithm>
#include <array>

#include "broadphase/run_scan.h"

namespace scree {
namespace {

constexpr uint32_t kBlockSize = 256;

struct Finding {
  uint32_t disc;
  uint32_t besideCount;
  uint32_t above;
  uint32_t aboveCount;
  uint32_t besideHits;
  uint32_t aboveHits;
};

struct Screened {
  uint32_t findings;
  uint32_t tests;
};

template <uint32_t ListShift>
[[gnu::noinline]] Screened screen(const DiscColumns& columns, const NeighbourCells& cells, uint32_t begin, uint32_t end,
                                  float marginShare, Finding* findings) {
  // Per count, its lanes; and a fifth bit, which no test sets, where there are more.
  static constexpr std::array<uint8_t, kLanes + 2> kLanesOf{0, 1, 3, 7, 15, 31};
  constexpr uint32_t kLongRun = 16;
  const float* const x = columns.x.data();
  const float* const y = columns.y.data();
  const float* const radius = columns.radius.data();
  const uint32_t* const items = columns.item.data();
  const NeighbourCells local = cells;
  const Float4 margin = splat(marginShare);

  for (uint32_t i = begin; i < end; ++i) {
    const uint32_t key = local.keys[items[i]];
    Finding& finding = findings[i - begin];
    finding.besideCount = local.starts[((key + 1) >> ListShift) + 1] - (i + 1);
    finding.above = local.starts[(key + local.toAbove) >> ListShift];
    finding.aboveCount = local.starts[((key + local.toAbove + 2) >> ListShift) + 1] - finding.above;
  }

  Finding* kept = findings;
  const Finding* next = findings;
  uint32_t tests = 0;
  for (uint32_t i = begin; i < end; ++i) {
    Finding finding = *next++;
    const Probe probe{splat(x[i]), splat(y[i]), splat(radius[i])};
    const auto test = [&](uint32_t at, uint32_t count) {
      const uint32_t lanes = std::min(count, kLanes + 1);
      tests += count;
      return (probe.hits(x + at, y + at, radius + at, margin) | kLongRun) & kLanesOf[lanes];
    };
    finding.disc = i;
    finding.besideHits = test(i + 1, finding.besideCount);
    finding.aboveHits = test(finding.above, finding.aboveCount);
    *kept = finding;
    kept += (finding.besideHits | finding.aboveHits) != 0 ? 1 : 0;
  }
  return {static_cast<uint32_t>(kept - findings), tests};
}

}  // namespace

void sweepNeighbours(const DiscColumns& columns, const NeighbourCells& cells, uint32_t begin, uint32_t end,
                     PairList& list) {
  std::array<Finding, kBlockSize> findings;  // screen() fills what is read.
  RunScan<false> scan(columns, columns, ProbeIs::first, list);
  for (; begin < end && !scan.isFull(); begin += kBlockSize) {
    const auto screenBlock = cells.listShift == 0 ? screen<0> : screen<1>;
    const Screened block =
        screenBlock(columns, cells, begin, std::min(begin + kBlockSize, end), list.margin, findings.data());
    list.tests += block.tests;
    for (const Finding& found : std::span(findings.data(), block.findings)) {
      scan.addHits(found.disc, found.disc + 1, found.besideHits & lowBits(kLanes));
      scan.addHits(found.disc, found.above, found.aboveHits & lowBits(kLanes));
      if ((found.besideHits | found.aboveHits) <= lowBits(kLanes)) continue;
      const auto scanRest = [&](uint32_t at, uint32_t count) {
        if (count <= kLanes) return;
        list.tests -= count - kLanes;
        scan.scan(at + kLanes, at + count);
      };
      scan.aim(found.disc);
      scanRest(found.disc + 1, found.besideCount);
      scanRest(found.above, found.aboveCount);
      if (scan.isFull()) break;
    }
  }
  scan.finish();
}

}  // namespace scree
