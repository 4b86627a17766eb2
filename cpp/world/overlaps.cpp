#include "world/overlaps.h"

#include "geometry/overlap.h"

namespace scree {

bool Overlaps::find(std::span<const std::array<uint32_t, 2>> candidates, const Bodies& bodies, const LayerRules& rules,
                    LastingTree& statics) {
  if (haveStaticsChanged_) {
    if (!findAmongStatics(bodies, rules, statics)) return false;
    amongStatics_ = found_.size();
    haveStaticsChanged_ = false;
  }
  found_.truncate(amongStatics_);
  return std::ranges::all_of(candidates, [&](auto pair) { return test(pair[0], pair[1], bodies); });
}

bool Overlaps::findAmongStatics(const Bodies& bodies, const LayerRules& rules, LastingTree& statics) {
  found_.clear();
  isSaturated_ = false;
  if (bodies.census().staticSensors == 0 && !rules.hasOverlaps()) return true;
  const auto mayReport = [&](uint32_t slot) {
    return (bodies.flags[slot] & BodyFlags::kSensor) != 0 ||
           rules.overlappedBy(bodies.flags[slot] & BodyFlags::kLayer) != 0;
  };
  const SlotRange slots = bodies.range(BodyType::fixed);
  uint32_t candidates = 0;
  for (uint32_t slot = slots.begin; slot < slots.end && !isSaturated_; ++slot) {
    if (!mayReport(slot)) continue;
    const bool hasRoom = statics.search(bodies.boxIn(slot), [&](uint32_t index, Box /*box*/) {
      const uint32_t other = bodies.slotOf[index];
      if (mayReport(other) && index <= bodies.indexAt[slot]) return true;
      if (rules.between(bodies.flags[slot], bodies.flags[other]) != Rule::overlap) return true;
      ++candidates;
      return test(slot, other, bodies);
    });
    if (!hasRoom) return false;
    isSaturated_ = candidates > pairBudget(Rule::overlap, slots.size());
  }
  return true;
}

bool Overlaps::test(uint32_t slotA, uint32_t slotB, const Bodies& bodies) {
  if (!bodies.boxIn(slotA).meets(bodies.boxIn(slotB))) return true;
  if (bodies.idIn(slotB) < bodies.idIn(slotA)) std::swap(slotA, slotB);
  const std::optional<Overlap> overlap = deepestOverlap(bodies.formIn(slotA), bodies.formIn(slotB));
  return !overlap || found_.push({.a = bodies.idIn(slotA),
                                  .b = bodies.idIn(slotB),
                                  .point = overlap->point,
                                  .normal = overlap->normal,
                                  .depth = overlap->depth,
                                  .sensor = true});
}

}  // namespace scree
