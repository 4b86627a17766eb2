#include "world/pair_search.h"

namespace scree {
namespace {

using Outcome = BroadPhase::Outcome;

}  // namespace

// Solid discs that do not overlap make at most 3 pairs each. Nothing keeps triggers apart.
uint32_t pairBudget(Rule rule, uint64_t bodyCount) {
  constexpr uint64_t kLargest = 1U << 26U;
  const uint64_t budget = rule == Rule::block ? 10 * bodyCount + (1U << 16U) : 32 * bodyCount + (1U << 19U);
  return static_cast<uint32_t>(std::min(budget, kLargest));
}

bool PairSearch::index(const Bodies& bodies, const LayerRules& rules, float dt) {
  broadPhase_.restart();
  if (!groups_.gather(bodies, rules, dt)) return false;
  for (uint32_t group = 0; group < BroadPhase::kMostGroups; ++group) {
    if (!groups_[group].discs.empty() && !broadPhase_.build(group, groups_[group].discs)) return false;
  }
  return true;
}

bool PairSearch::find(const Bodies& bodies, const LayerRules& rules, LastingTree& statics, float dt, uint32_t salt) {
  withFigures_.clear();
  reporting_.clear();
  isSaturated_ = false;
  if (!index(bodies, rules, dt)) return false;
  for (uint32_t first = 0; first < BroadPhase::kMostGroups; ++first) {
    if (groups_[first].discs.empty()) continue;
    for (uint32_t second = first; second < BroadPhase::kMostGroups; ++second) {
      if (!findMoving(first, second, bodies, rules, salt)) return false;
    }
    if (!findStatic(first, bodies, rules, statics, salt)) return false;
  }
  return true;
}

bool PairSearch::findMoving(uint32_t first, uint32_t second, const Bodies& bodies, const LayerRules& rules,
                            uint32_t salt) {
  const BodyGroups::Group& a = groups_[first];
  const BodyGroups::Group& b = groups_[second];
  const Rule rule = strongestRule(a, b, rules);
  if (rule == Rule::ignore) return true;

  PairList& pairs = broadPhase_.pairs();
  const uint32_t from = pairs.count;
  const size_t count = a.discs.size() + (first == second ? 0 : b.discs.size());
  const uint32_t budget = pairBudget(rule, count + static_cast<uint32_t>(bodies.census().slenderness));
  const Outcome outcome = broadPhase_.findPairs(first, second, budget);
  if (outcome == Outcome::outOfMemory) return false;
  if (outcome == Outcome::overBudget && !broadPhase_.samplePairs(a.discs, b.discs, budget, salt)) return false;
  isSaturated_ |= outcome == Outcome::overBudget;

  const bool isPlain = b.slots == nullptr;
  for (uint32_t pair = from; (!isPlain || b.firstSlot > 0) && pair < pairs.count; ++pair) {
    pairs.first[pair] = a.slotOf(pairs.first[pair]);
    pairs.second[pair] = b.slotOf(pairs.second[pair]);
  }
  return (isPlain && bodies.census().movingFigures == 0) || sortOut(from, bodies, rules);
}

bool PairSearch::findStatic(uint32_t first, const Bodies& bodies, const LayerRules& rules, LastingTree& statics,
                            uint32_t salt) {
  const BodyGroups::Group& a = groups_[first];
  const BodyGroups::Group b{
      .discs = bodies.discs(BodyType::fixed), .layers = UINT32_MAX, .hasSensors = bodies.census().staticSensors > 0};
  const Rule rule = strongestRule(a, b, rules);
  if (rule == Rule::ignore) return true;

  PairList& pairs = broadPhase_.pairs();
  const uint32_t from = pairs.count;
  const uint32_t budget =
      pairBudget(rule, a.discs.size() + b.discs.size() + static_cast<uint32_t>(bodies.census().slenderness));
  const Outcome outcome = broadPhase_.findPairs(first, statics, budget);
  if (outcome == Outcome::outOfMemory) return false;
  if (outcome == Outcome::overBudget && !broadPhase_.samplePairs(a.discs, b.discs, budget, salt)) return false;
  isSaturated_ |= outcome == Outcome::overBudget;

  const uint32_t end = std::exchange(pairs.count, from);
  for (uint32_t pair = from; pair < end; ++pair) {
    const uint32_t found = pairs.second[pair];
    const uint32_t slot =
        outcome == Outcome::found ? bodies.slotOf[found] : bodies.range(BodyType::fixed).begin + found;
    // The tree knows only boxes, and a circle gets the same contacts whether it is static or not.
    const bool isRoundBody = (bodies.flags[slot] & BodyFlags::kFigure) == 0;
    if (isRoundBody && !areNear(a.discs[pairs.first[pair]], bodies.pose[slot], pairs.margin)) continue;
    pairs.add(a.slotOf(pairs.first[pair]), slot);
  }
  return sortOut(from, bodies, rules);
}

bool PairSearch::sortOut(uint32_t from, const Bodies& bodies, const LayerRules& rules) {
  PairList& pairs = broadPhase_.pairs();
  const uint32_t end = std::exchange(pairs.count, from);
  for (uint32_t pair = from; pair < end; ++pair) {
    const auto [low, high] = std::minmax({pairs.first[pair], pairs.second[pair]});
    const Rule rule = rules.between(bodies.flags[low], bodies.flags[high]);
    if (rule == Rule::overlap && !reporting_.push({low, high})) return false;
    if (rule != Rule::block || !bodies.isDynamic(low)) continue;
    if (((bodies.flags[low] | bodies.flags[high]) & BodyFlags::kFigure) == 0) {
      pairs.add(low, high);
      continue;
    }
    const bool turns = bodies.isDynamic(high) && bodies.indexAt[high] < bodies.indexAt[low];
    if (!withFigures_.push({turns ? high : low, turns ? low : high, 0, 0})) return false;
  }
  return true;
}

bool PairSearch::listCells(const Bodies& bodies, const LayerRules& rules, CellList& cells) {
  cells.cells.clear();
  cells.ranOut = false;
  if (!index(bodies, rules, 0)) return false;
  broadPhase_.listCells(cells);
  return !cells.ranOut;
}

}  // namespace scree
