#include "collision/contacts.h"

#include <algorithm>

#include "collision/narrow_phase.h"
#include "collision/speculative.h"
#include "core/sort.h"
#include "core/threads.h"

namespace scree {
namespace {

/// After many very short steps the impulses are mostly noise, which must not be multiplied without limit.
constexpr float kMaxImpulseGrowth = 8;
/// Only bodies of very many convex, deep inside each other, come near this.
constexpr uint32_t kConvexContactsPerPair = 4;
constexpr uint32_t kConvexContactsForAnyWorld = 1U << 18U;
constexpr uint32_t kConvexPairsPerBlock = 1024;
/// Cosine of 25 degrees. If the normal has turned further, the old impulses say nothing.
constexpr float kMinNormalCosine = 0.9F;

/// Returns whether both of its bodies are still known.
template <class Record>
bool renumber(Record& contact, const uint32_t* newSlots) {
  const bool isWall = contact.b >= kFirstWall;
  contact.a = newSlots[contact.a];
  if (!isWall) contact.b = newSlots[contact.b];
  return contact.a != Bodies::kNoSlot && (isWall || contact.b != Bodies::kNoSlot);
}

bool sortConvex(List<ConvexContact>& convex) {
  if (!convex.makeRoom(convex.size() / 2)) return false;
  mergeSort<ConvexContact>(convex, convex.end(),
                           [](const ConvexContact& p, const ConvexContact& q) { return p.key() < q.key(); });
  return true;
}

void inheritCircles(std::span<CircleContact> contacts, std::span<const CircleContact> previous, float scale) {
  if (previous.empty() || contacts.empty()) return;
  const CircleContact* const last = &previous.back();
  const CircleContact* old =
      std::ranges::lower_bound(previous.data(), last, contacts[0].key(), {}, &CircleContact::key);
  for (CircleContact& contact : contacts) {
    const uint64_t key = contact.key();
    while (old != last && old->key() < key) ++old;
    if (old->key() != key) continue;
    contact.normalImpulse = old->normalImpulse * scale;
    contact.tangentImpulse = old->tangentImpulse * scale;
    if (old != last) ++old;
  }
}

/// Points are matched by place and not by feature, so it does not matter whose edge gave the normal.
void inherit(ConvexContact& contact, const ConvexContact& old, float scale) {
  if (dot(contact.normal, old.normal) < kMinNormalCosine) return;
  contact.tangentImpulse = old.tangentImpulse * scale;
  if (contact.pointCount == old.pointCount) {
    contact.normalImpulses = {old.normalImpulses[0] * scale, old.normalImpulses[1] * scale};
    return;
  }
  const bool isSecondNearer =
      contact.pointCount == 2 && std::abs(contact.armsA[1] - old.armsA[0]) < std::abs(contact.armsA[0] - old.armsA[0]);
  contact.normalImpulses[isSecondNearer ? 1 : 0] = (old.normalImpulses[0] + old.normalImpulses[1]) * scale;
}

// While slots stay as they were, the match is at or just past the last one. Otherwise it takes a binary search.
void inheritConvex(std::span<ConvexContact> contacts, std::span<const ConvexContact> previous,
                   const uint32_t* knownSlots, float scale) {
  constexpr int kStepsBeforeSearch = 4;
  const ConvexContact* const begin = previous.data();
  const ConvexContact* const end = begin + previous.size();
  const ConvexContact* old = begin;
  for (ConvexContact& contact : contacts) {
    const uint32_t a = knownSlots != nullptr ? knownSlots[contact.a] : contact.a;
    const bool isWall = contact.b >= kFirstWall;
    const uint32_t b = isWall || knownSlots == nullptr ? contact.b : knownSlots[contact.b];
    if (((isWall ? a : a | b) & Bodies::kColdStart) != 0) continue;
    const std::pair key{(uint64_t{a} << 32U) | b, (uint64_t{contact.childA} << 32U) | contact.childB};
    const auto isBefore = [&](const ConvexContact& other) { return other.key() < key; };
    for (int steps = 0; steps < kStepsBeforeSearch && old != end && isBefore(*old); ++steps) ++old;
    if (old != end && isBefore(*old)) {
      old = std::partition_point(old, end, isBefore);
    } else if (old != begin && !isBefore(old[-1])) {
      old = std::partition_point(begin, old, isBefore);
    }
    if (old != end && old->key() == key) inherit(contact, *old++, scale);
  }
}

}  // namespace

bool Contacts::collideCircles(const Bodies& bodies, const Walls& walls, float dt, uint32_t* first, uint32_t* second,
                              uint32_t pairCount) {
  List<CircleContact>& contacts = current_.circles;
  contacts.clear();
  if (!contacts.makeRoom(pairCount + kLanes)) return false;
  const Blocks blocks(pairCount);
  std::array<PairSorter::Range, Blocks::kMaxCount + 1> ranges;  // Written before they are read.
  contacts.extend(pairCount);
  blocks.forEach([&](uint32_t begin, uint32_t end) {
    const uint32_t kept = selectContacts(bodies, dt, first + begin, second + begin, end - begin, &contacts[begin]);
    ranges[blocks.blockAt(begin)] = {begin, begin + kept};
  });

  bool hasRoom = true;
  const auto addWalls = [&](uint32_t slot) {
    uint32_t sides = walls.sidesNear(bodies.pose[slot]);
    for (; sides != 0 && (bodies.flags[slot] & BodyFlags::kCompound) == 0; sides &= sides - 1) {
      hasRoom = hasRoom && contacts.push({slot, kFirstWall + lowestBit(sides), 0, 0});
    }
  };
  if (!walls.isOpen()) walls.forEachNear(bodies.discs(Zone::awake), addWalls);
  ranges[blocks.count()] = {pairCount, contacts.size()};
  return hasRoom && sorter_.sort(contacts, {ranges.data(), blocks.count() + 1}, bodies.range(Zone::awake).end);
}

bool Contacts::collideCompounds(const Bodies& bodies, const Walls& walls, float dt, List<SortEntry>& pairs) {
  current_.convex.clear();
  isSaturated_ = false;
  if (!addCompoundsAtWalls(bodies, walls, dt, pairs) || !sorter_.sort(pairs, bodies.range(Zone::awake).end))
    return false;
  const uint64_t budget = uint64_t{kConvexContactsPerPair} * pairs.size() + kConvexContactsForAnyWorld;
  if (threadCount() > 1 && collideOnPool(bodies, walls, dt, pairs, budget)) return true;
  for (const SortEntry& pair : pairs) {  // NOLINT(readability-use-anyofallof): it is no test
    const uint32_t before = current_.convex.size();
    if (!collideChildren(pair, bodies, walls, dt, current_.convex)) return false;
    if (current_.convex.size() <= budget || current_.convex.size() <= before + kConvexContactsPerPair) continue;
    current_.convex.truncate(before + kConvexContactsPerPair);
    isSaturated_ = true;
  }
  return true;
}

// Gives false, with nothing added, wherever the budget may matter: which pairs it cuts short follows from their order.
bool Contacts::collideOnPool(const Bodies& bodies, const Walls& walls, float dt, std::span<const SortEntry> pairs,
                             uint64_t budget) {
  const Blocks blocks(static_cast<uint32_t>(pairs.size()), kConvexPairsPerBlock);
  if (blocks.count() < 2 || !blockContacts_.cover(blocks.count())) return false;
  AtomicCounter total;
  const bool areWithin = everyTask(blocks.count(), true, [&](uint32_t block) {
    List<ConvexContact>& convex = blockContacts_[block];
    convex.clear();
    uint32_t tallied = 0;
    const auto tally = [&] { return total.add(convex.size() - std::exchange(tallied, convex.size())) <= budget; };
    for (uint32_t pair = blocks.begin(block); pair < blocks.end(block); ++pair) {
      if (!collideChildren(pairs[pair], bodies, walls, dt, convex)) return false;
      if (convex.size() - tallied >= kConvexPairsPerBlock && !tally()) return false;
    }
    return tally();
  });
  std::array<uint32_t, Blocks::kMaxCount + 1> starts{};
  for (uint32_t block = 0; block < blocks.count(); ++block)
    starts[block + 1] = starts[block] + blockContacts_[block].size();
  if (!areWithin || !current_.convex.makeRoom(starts[blocks.count()])) return false;
  ConvexContact* const all = current_.convex.extend(starts[blocks.count()]);
  forEachTask(blocks.count(), [&](uint32_t block) { std::ranges::copy(blockContacts_[block], all + starts[block]); });
  return true;
}

bool Contacts::addConvex(std::span<const ConvexContact> more) {
  List<ConvexContact>& convex = current_.convex;
  if (!convex.makeRoom(more.size())) return false;
  uint32_t own = convex.size();
  convex.extend(static_cast<uint32_t>(more.size()));
  for (size_t left = more.size(); left > 0;) {
    ConvexContact& last = convex[own + left - 1];
    last = own > 0 && more[left - 1].key() < convex[own - 1].key() ? convex[--own] : more[--left];
  }
  return true;
}

float Contacts::warmScale(float h) const {
  return h < kMaxImpulseGrowth * previousH_ ? h / previousH_ : kMaxImpulseGrowth;
}

bool Contacts::inheritImpulses(const Bodies& bodies, const StepContext& step, ContactLists& revived) {
  // As roomy as the list that it copies, or a steady world could outgrow it at a later sort.
  followed_.clear();
  if (bodies.haveSlotsChanged() &&
      !(followed_.makeRoom(previous_.circles.capacity()) && followSlots(bodies, followed_)))
    return false;
  if (revived.contactCount() > 0) {
    if (!sorter_.sort(revived.circles, bodies.count()) || !sortConvex(revived.convex)) return false;
    inheritCircles(current_.circles, revived.circles, step.h);
    inheritConvex(current_.convex, revived.convex, nullptr, step.h);
  }
  const List<CircleContact>& round = bodies.haveSlotsChanged() ? followed_ : previous_.circles;
  Blocks(current_.circles.size()).forEach([&](uint32_t begin, uint32_t end) {
    inheritCircles({&current_.circles[begin], end - begin}, round, step.warmScale);
  });
  Blocks(current_.convex.size(), kConvexPairsPerBlock).forEach([&](uint32_t begin, uint32_t end) {
    inheritConvex({&current_.convex[begin], end - begin}, previous_.convex, bodies.lastSlot.data(), step.warmScale);
  });
  return true;
}

// Bodies change slots when others come and go, and when they are re-sorted. The contacts catch up once per step.
bool Contacts::followSlots(const Bodies& bodies, List<CircleContact>& followed) {
  followed.clear();
  if (previous_.contactCount() == 0) return true;
  if (!newSlots_.reserveScratch(bodies.lastCount()) || !followed.makeRoom(previous_.circles.size())) return false;
  std::fill_n(newSlots_.data(), bodies.lastCount(), Bodies::kNoSlot);
  for (uint32_t slot = 0; slot < bodies.count(); ++slot) {
    if ((bodies.lastSlot[slot] & Bodies::kColdStart) == 0) newSlots_[bodies.lastSlot[slot]] = slot;
  }

  for (CircleContact old : previous_.circles) {
    if (!renumber(old, newSlots_.data())) continue;
    // If the two trade places, the normal and the tangent turn round with them, and the impulses keep their signs.
    followed.add({std::min(old.a, old.b), std::max(old.a, old.b), old.normalImpulse, old.tangentImpulse});
  }
  // Often bodies have only been placed, or added at the end.
  return std::ranges::is_sorted(followed, {}, &CircleContact::key) || sorter_.sort(followed, bodies.count());
}

bool Contacts::listPrevious(const Bodies& bodies, ContactLists& lists) {
  if (!followSlots(bodies, lists.circles)) return false;
  for (ConvexContact old : previous_.convex) {
    if (renumber(old, newSlots_.data()) && !lists.convex.push(old)) return false;
  }
  return sortConvex(lists.convex);
}

void Contacts::finishStep(Bodies& bodies, float h) {
  previous_.circles.swap(current_.circles);
  previous_.convex.swap(current_.convex);
  previousH_ = spanFor(h);
  bodies.settleSlots();
}

}  // namespace scree
