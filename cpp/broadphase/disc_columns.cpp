#include "broadphase/disc_columns.h"

#include "core/threads.h"

namespace scree {

void DiscColumns::fill(std::span<const Disc> discs) {
  const auto count = static_cast<uint32_t>(discs.size());
  if (count == 0) return;
  std::fill_n(item.data() + count, kPadding, 0);
  Blocks(count + kLanes).forEach([&](uint32_t begin, uint32_t end) {
    const Disc* const from = discs.data();
    const uint32_t* const items = item.data();
    float* const xs = x.data();
    float* const ys = y.data();
    float* const radii = radius.data();
    for (uint32_t at = begin; at < end; at += kLanes) {
      const Transposed four = gather(from, items + at);
      storeLanes(xs + at, four.x);
      storeLanes(ys + at, four.y);
      storeLanes(radii + at, four.w);
    }
  });
}

}  // namespace scree
