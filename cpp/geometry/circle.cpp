#include "geometry/circle.h"

#include <array>

#include "core/threads.h"

namespace scree {

DiscRange rangeOf(std::span<const Disc> discs) {
  const Blocks blocks(static_cast<uint32_t>(discs.size()));
  std::array<DiscRange, Blocks::kMaxCount> ranges;  // Written before they are read.
  blocks.forEach([&](uint32_t begin, uint32_t end) {
    DiscRange range{discs[begin], discs[begin]};
    for (const Disc disc : discs.subspan(begin, end - begin)) range = {min(disc, range.low), max(disc, range.high)};
    ranges[blocks.blockAt(begin)] = range;
  });
  DiscRange whole{discs[0], discs[0]};
  for (const DiscRange& range : std::span(ranges.data(), blocks.count()))
    whole = {min(range.low, whole.low), max(range.high, whole.high)};
  return whole;
}

}  // namespace scree
