#include "broadphase/brute.h"

#include <numeric>

#include "broadphase/run_scan.h"

namespace scree {

bool Brute::build(std::span<const Disc> discs, float /*margin*/) {
  count_ = 0;
  if (!columns_.reserve(static_cast<uint32_t>(discs.size()))) return false;
  count_ = static_cast<uint32_t>(discs.size());
  std::iota(columns_.item.data(), columns_.item.data() + count_, 0U);
  columns_.fill(discs);
  return true;
}

void Brute::pairsWithin(PairList& list) const {
  RunScan<false> scan(columns_, columns_, ProbeIs::first, list);
  for (uint32_t i = 0; i < count_ && !scan.isFull(); ++i) {
    scan.setProbe(i);
    scan.scan(i + 1, count_);
  }
  scan.finish();
}

void Brute::pairsWith(const Brute& other, PairList& list) const {
  if (other.count_ == 0) return;
  RunScan<false> scan(columns_, other.columns_, ProbeIs::first, list);
  for (uint32_t i = 0; i < count_ && !scan.isFull(); ++i) {
    scan.setProbe(i);
    scan.scan(0, other.count_);
  }
  scan.finish();
}

}  // namespace scree
