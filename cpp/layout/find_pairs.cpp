#include "layout/find_pairs.h"

namespace scree {

Status findPairs(const Items& items, BroadPhaseKind kind, Candidates& candidates) {
  constexpr uint32_t kMaxPairs = 1U << 26U;
  if (const Status status = checkItems(items); status.failed()) return status;
  const BroadPhase::Outcome outcome = candidates.find(items, {.kind = kind, .budget = kMaxPairs, .salt = {}});
  if (outcome == BroadPhase::Outcome::outOfMemory) return kOutOfMemory;
  if (outcome == BroadPhase::Outcome::overBudget) {
    return {Fault::limit, "the number of items", "so low that fewer than 67108864 pairs overlap or nearly do",
            static_cast<double>(items.count)};
  }
  PairList& pairs = candidates.pairs();
  uint32_t* const first = pairs.first.data();
  uint32_t* const second = pairs.second.data();
  uint32_t kept = 0;
  for (uint32_t pair = 0, end = pairs.count; pair < end; ++pair) {
    const auto [low, high] = std::minmax({first[pair], second[pair]});
    first[kept] = low;
    second[kept] = high;
    kept += candidates.surelyOverlap(low, high) || doOverlap(items, low, high) ? 1 : 0;
  }
  pairs.count = kept;
  return {};
}

}  // namespace scree
