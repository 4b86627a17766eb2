#include "layout/collide_force.h"

#include "core/hash.h"

namespace scree {
namespace {

/// Share of a radius added in the pair search, so that nodes which this round brings together are pushed in it too.
constexpr double kNodeSlack = 0.1;
/// The budget of pairs is the base, plus this many for each node.
constexpr uint32_t kPairsPerNode = 64;
constexpr uint32_t kBasePairsPerGraph = 1U << 20U;

/// A tiny offset, as in d3: never 0, and at most 5e-7 in size.
double jiggle(uint32_t bits) { return (bits + 0.5 - 0x1p31) * (0x1p-32 * 1e-6); }

Vec2 jiggled(Vec2 v, uint32_t bits) {
  return {v.x == 0 ? jiggle(bits) : v.x, v.y == 0 ? jiggle(hashPair(bits, 0)) : v.y};
}

}  // namespace

bool CollideForce::groupPartners(uint32_t count, const PairList& pairs) {
  if (!ends_.reserveScratch(count) || !partners_.reserveScratch(pairs.count)) return false;
  std::fill_n(ends_.data(), count, 0);
  for (uint32_t pair = 0; pair < pairs.count; ++pair) ++ends_[std::min(pairs.first[pair], pairs.second[pair])];
  uint32_t total = 0;
  for (uint32_t i = 0; i < count; ++i) total += std::exchange(ends_[i], total);
  for (uint32_t pair = 0; pair < pairs.count; ++pair) {
    const auto [low, high] = std::minmax({pairs.first[pair], pairs.second[pair]});
    partners_[ends_[low]++] = high;
  }
  return true;
}

CollideForce::Outcome CollideForce::run(const Items& nodes, double strength, std::optional<uint32_t> seed,
                                        Candidates& candidates, Vec2* nudges) {
  const uint32_t budget = std::min(kPairsPerNode * nodes.count + kBasePairsPerGraph, 1U << 26U);
  const BroadPhase::Outcome found = candidates.find(nodes, {.slack = kNodeSlack, .budget = budget, .salt = seed});
  if (found == BroadPhase::Outcome::overBudget && !seed) return Outcome::needsSeed;
  if (found == BroadPhase::Outcome::outOfMemory || !groupPartners(nodes.count, candidates.pairs()))
    return Outcome::outOfMemory;

  std::fill_n(nudges, nodes.count, Vec2{});
  uint32_t next = 0;
  for (uint32_t i = 0; i < nodes.count; ++i) {
    const Vec2 own = nudges[i];
    for (; next < ends_[i]; ++next) {
      const uint32_t j = partners_[next];
      Vec2 away = (nodes.centre(i) - nodes.centre(j)) + (own - nudges[j]);
      const double reach = nodes.width[i] + nodes.width[j];
      if (!(safeLength(away) < reach)) continue;
      if (away.x == 0 || away.y == 0) [[unlikely]] {
        if (!seed) return Outcome::needsSeed;
        away = jiggled(away, hashPair(*seed, next));
      }
      const double distance = safeLength(away);
      const Vec2 push = away / distance * ((reach - distance) * strength);
      const double weightI = (nodes.width[i] / reach) * (nodes.width[i] / reach);
      const double weightJ = (nodes.width[j] / reach) * (nodes.width[j] / reach);
      const double share = weightJ / (weightI + weightJ);
      nudges[i] = nudges[i] + push * share;
      nudges[j] = nudges[j] - push * (1 - share);
    }
  }
  return Outcome::done;
}

}  // namespace scree
