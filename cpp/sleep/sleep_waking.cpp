// Waking. It comes before the broad phase, so that a woken island has all its contacts in the same step.
#include "broadphase/tree_pairs.h"
#include "collision/narrow_phase.h"
#include "collision/pair_search.h"
#include "collision/speculative.h"
#include "core/sort.h"
#include "sleep/sleep.h"

namespace scree {

// An island that is only brushed keeps its clocks, and so sleeps again as soon as what brushed it does.
void Sleep::wakeIsland(uint32_t index, bool restartsClocks) {
  Bodies& bodies = scene_.bodies;
  if (!bodies.isAsleep(bodies.slotOf[index])) return;
  const uint32_t wereAwake = bodies.range(Zone::awake).size();
  uint32_t member = index;
  do {
    bodies.wake(member);
    if (restartsClocks) bodies.flags[bodies.slotOf[member]] &= ~BodyFlags::kSleepTime;
    scene_.trees.notePlaced(member);
    contacts_.noteWoken(member);
    ++wokenCount_;
    member = nextInIsland_[member];
  } while (member != index);
  // A few that wake must not jolt the many that are awake: a loose ball in a hollow would make its pile breathe.
  if (bodies.range(Zone::awake).size() >= 2 * wereAwake)
    wokenStiffness_ = std::max(wokenStiffness_, stiffnessOf_[index]);
  hasChanged_ = true;
}

void Sleep::wakeAll() {
  Bodies& bodies = scene_.bodies;
  while (isAnyAsleep()) wakeIsland(bodies.indexAt[bodies.range(Zone::asleep).begin], false);
  for (uint32_t slot = 0; bodies.isAwake(slot); ++slot) bodies.flags[slot] &= ~BodyFlags::kSleepTime;
}

void Sleep::disturb(uint32_t index) {
  Bodies& bodies = scene_.bodies;
  wakeIsland(index, true);
  const uint32_t slot = bodies.slotOf[index];
  bodies.flags[slot] &= ~BodyFlags::kSleepTime;
  if (bodies.isAwake(slot) || !isAnyAsleep()) return;
  const bool isSolid = (bodies.flags[slot] & (BodyFlags::kSensor | BodyFlags::kInert)) == 0;
  const bool isWalkedOn = (bodies.flags[slot] & BodyFlags::kTerrain) != 0 && bodies.counts().walkers > 0;
  if ((isSolid || isWalkedOn) && !disturbed_.push(bodies.boxIn(slot))) wakeAll();
  scene_.links.forEachNeighbour(index, [&](uint32_t other) { wakeIsland(other, true); });
}

bool Sleep::wakeTouched(const StepContext& step) {
  if (!isAnyAsleep()) disturbed_.clear();
  const Bodies& bodies = scene_.bodies;
  if (!isAnyAsleep() || (disturbed_.empty() && bodies.moving().size() == 0)) return true;
  if (!scene_.trees.update(BodyTrees::sleepers)) return false;

  // Found first and woken afterwards, by index: the tree's order must not decide that of the slots.
  const auto wakeFound = [&](bool restartsClocks) {
    heapSort<uint32_t>(indices_);
    for (const uint32_t index : indices_) wakeIsland(index, restartsClocks);
    indices_.clear();
  };
  indices_.clear();
  for (const Box box : disturbed_) {
    if (!scene_.trees[BodyTrees::sleepers].search(box,
                                                  [&](uint32_t index, Box /*box*/) { return indices_.push(index); }))
      return false;
    wakeFound(true);
  }
  disturbed_.clear();

  for (uint32_t slot = bodies.range(Zone::kinematic).begin; slot < bodies.moving().end; ++slot) {
    bool hasRoom = true;
    if (all(bodies.velocity[slot] == 0)) continue;
    scene_.links.forEachNeighbour(bodies.indexAt[slot], [&](uint32_t other) { hasRoom &= indices_.push(other); });
    if (!hasRoom) return false;
  }
  if (!findTouched(step)) return false;
  wakeFound(false);
  return true;
}

bool Sleep::findTouched(const StepContext& step) {
  const Bodies& bodies = scene_.bodies;
  const uint32_t count = bodies.moving().end;
  if (!swept_.reserveScratch(count)) return false;
  sweepDiscs(bodies, step.dt, swept_.data());
  pairs_.margin = kContactMargin;
  const uint32_t budget = pairBudget(Rule::overlap, bodies.count());
  for (uint32_t room = std::max(pairs_.room(), 256U);; room *= 2) {
    pairs_.count = 0;
    if (!pairs_.setLimit(std::min(room, budget))) return false;
    findPairsWithTree({swept_.data(), count}, scene_.trees[BodyTrees::sleepers], pairs_);
    if (!pairs_.isFull()) break;
    if (room < budget) continue;
    wakeAll();
    return true;
  }

  for (uint32_t pair = 0; pair < pairs_.count; ++pair) {
    if (wouldTouch(pairs_.first[pair], bodies.slotOf[pairs_.second[pair]], step) && !indices_.push(pairs_.second[pair]))
      return false;
  }
  return true;
}

bool Sleep::wouldTouch(uint32_t mover, uint32_t sleeper, const StepContext& step) {
  const Bodies& bodies = scene_.bodies;
  if (!bodies.isAwake(mover) && all(bodies.velocity[mover] == 0)) return false;
  if (scene_.ruleBetween(mover, sleeper) != Rule::block ||
      !areNear(swept_[mover], bodies.pose[sleeper], kContactMargin))
    return false;
  if (((bodies.flags[mover] | bodies.flags[sleeper]) & BodyFlags::kCompound) == 0) {
    const std::array<uint32_t, kLanes> first{mover};
    const std::array<uint32_t, kLanes> second{sleeper};
    std::array<CircleContact, kLanes> found{};
    return selectContacts(bodies, step, {first.data(), second.data(), 1, false}, found.data()) > 0;
  }
  trial_.clear();
  // Without memory to tell, it wakes.
  return !collideChildren(pairOf(bodies, sleeper, mover), bodies, scene_.walls, step, trial_) || !trial_.empty();
}

}  // namespace scree
