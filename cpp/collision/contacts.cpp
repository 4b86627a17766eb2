#include "collision/contacts.h"

#include <algorithm>

#include "core/sort.h"
#include "core/threads.h"
#include "collision/speculative.h"
#include "collision/narrow_phase.h"

namespace scree {
namespace {

/// After many very short steps the impulses are mostly noise, which must not be multiplied without limit.
constexpr float kMostImpulseGrowth = 8;
/// Only bodies of very many parts, deep inside each other, come near this.
constexpr uint32_t kPartContactsPerPair = 4;
constexpr uint32_t kPartContactsForAnyWorld = 1U << 18U;
constexpr uint32_t kPartsPerBlock = 1024;
/// Cosine of 25 degrees. If the normal has turned further, the old impulses say nothing.
constexpr float kFarthestTurnCosine = 0.9F;

/// Returns whether both of its bodies are still known.
template <class Record>
bool renumber(Record& contact, const uint32_t* newSlots) {
  const bool isWall = contact.b >= kFirstWall;
  contact.a = newSlots[contact.a];
  if (!isWall) contact.b = newSlots[contact.b];
  return contact.a != Bodies::kNoSlot && (isWall || contact.b != Bodies::kNoSlot);
}

bool sortParts(List<PartContact>& parts) {
  if (!parts.makeRoom(parts.size() / 2)) return false;
  mergeSort<PartContact>(parts, parts.end(),
                         [](const PartContact& p, const PartContact& q) { return p.key() < q.key(); });
  return true;
}

void warmUpRound(std::span<Contact> contacts, std::span<const Contact> remembered, float scale) {
  if (remembered.empty() || contacts.empty()) return;
  const Contact* const last = &remembered.back();
  const Contact* old = std::ranges::lower_bound(remembered.data(), last, contacts[0].key(), {}, &Contact::key);
  for (Contact& contact : contacts) {
    const uint64_t key = contact.key();
    while (old != last && old->key() < key) ++old;
    if (old->key() != key) continue;
    contact.normalImpulse = old->normalImpulse * scale;
    contact.tangentImpulse = old->tangentImpulse * scale;
    if (old != last) ++old;
  }
}

/// Points are matched by place and not by feature, so it does not matter whose edge gave the normal.
void inherit(PartContact& contact, const PartContact& old, float scale) {
  if (dot(contact.normal, old.normal) < kFarthestTurnCosine) return;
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
void warmUpParts(std::span<PartContact> contacts, std::span<const PartContact> remembered, const uint32_t* knownSlots,
                 float scale) {
  constexpr int kStepsBeforeSearch = 4;
  const PartContact* const begin = remembered.data();
  const PartContact* const end = begin + remembered.size();
  const PartContact* old = begin;
  for (PartContact& contact : contacts) {
    const uint32_t a = knownSlots != nullptr ? knownSlots[contact.a] : contact.a;
    const bool isWall = contact.b >= kFirstWall;
    const uint32_t b = isWall || knownSlots == nullptr ? contact.b : knownSlots[contact.b];
    if (((isWall ? a : a | b) & Bodies::kAfresh) != 0) continue;
    const std::pair key{(uint64_t{a} << 32U) | b, (uint64_t{contact.partA} << 32U) | contact.partB};
    const auto isBefore = [&](const PartContact& other) { return other.key() < key; };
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

bool Contacts::collideRound(const Bodies& bodies, const Walls& walls, float dt, uint32_t* first, uint32_t* second,
                            uint32_t pairCount) {
  List<Contact>& contacts = current_.round;
  contacts.clear();
  if (!contacts.makeRoom(pairCount + kLanes)) return false;
  const Blocks blocks(pairCount);
  std::array<ContactSorter::Stretch, Blocks::kMost + 1> stretches;  // Written before they are read.
  contacts.extend(pairCount);
  blocks.forEach([&](uint32_t begin, uint32_t end) {
    const uint32_t kept = selectContacts(bodies, dt, first + begin, second + begin, end - begin, &contacts[begin]);
    stretches[blocks.blockAt(begin)] = {begin, begin + kept};
  });

  bool hasRoom = true;
  const auto addWalls = [&](uint32_t slot) {
    uint32_t sides = walls.sidesNear(bodies.pose[slot]);
    for (; sides != 0 && (bodies.flags[slot] & BodyFlags::kFigure) == 0; sides &= sides - 1) {
      hasRoom = hasRoom && contacts.push({slot, kFirstWall + lowestBit(sides), 0, 0});
    }
  };
  if (!walls.isOpen()) walls.forEachNear(bodies.discs(Zone::awake), addWalls);
  stretches[blocks.count()] = {pairCount, contacts.size()};
  return hasRoom && sorter_.sort(contacts, {stretches.data(), blocks.count() + 1}, bodies.range(Zone::awake).end);
}

bool Contacts::collideFigures(const Bodies& bodies, const Walls& walls, float dt, List<Contact>& pairs) {
  current_.parts.clear();
  isSaturated_ = false;
  if (!addFiguresAtWalls(bodies, walls, dt, pairs) || !sorter_.sort(pairs, bodies.range(Zone::awake).end)) return false;
  const uint64_t budget = uint64_t{kPartContactsPerPair} * pairs.size() + kPartContactsForAnyWorld;
  if (threadCount() > 1 && collideOnPool(bodies, walls, dt, pairs, budget)) return true;
  for (const Contact& pair : pairs) {  // NOLINT(readability-use-anyofallof): it is no test
    const uint32_t before = current_.parts.size();
    if (!collideParts(pair, bodies, walls, dt, current_.parts)) return false;
    if (current_.parts.size() <= budget || current_.parts.size() <= before + kPartContactsPerPair) continue;
    current_.parts.truncate(before + kPartContactsPerPair);
    isSaturated_ = true;
  }
  return true;
}

// Gives false, with nothing added, wherever the budget may matter: which pairs it cuts short follows from their order.
bool Contacts::collideOnPool(const Bodies& bodies, const Walls& walls, float dt, std::span<const Contact> pairs,
                             uint64_t budget) {
  const Blocks blocks(static_cast<uint32_t>(pairs.size()), kPartsPerBlock);
  if (blocks.count() < 2 || !blockParts_.cover(blocks.count())) return false;
  Tally total;
  const bool areWithin = everyTask(blocks.count(), true, [&](uint32_t block) {
    List<PartContact>& parts = blockParts_[block];
    parts.clear();
    uint32_t tallied = 0;
    const auto tally = [&] { return total.add(parts.size() - std::exchange(tallied, parts.size())) <= budget; };
    for (uint32_t pair = blocks.begin(block); pair < blocks.end(block); ++pair) {
      if (!collideParts(pairs[pair], bodies, walls, dt, parts)) return false;
      if (parts.size() - tallied >= kPartsPerBlock && !tally()) return false;
    }
    return tally();
  });
  std::array<uint32_t, Blocks::kMost + 1> starts{};
  for (uint32_t block = 0; block < blocks.count(); ++block)
    starts[block + 1] = starts[block] + blockParts_[block].size();
  if (!areWithin || !current_.parts.makeRoom(starts[blocks.count()])) return false;
  PartContact* const all = current_.parts.extend(starts[blocks.count()]);
  forEachTask(blocks.count(), [&](uint32_t block) { std::ranges::copy(blockParts_[block], all + starts[block]); });
  return true;
}

bool Contacts::addParts(std::span<const PartContact> more) {
  List<PartContact>& parts = current_.parts;
  if (!parts.makeRoom(more.size())) return false;
  uint32_t own = parts.size();
  parts.extend(static_cast<uint32_t>(more.size()));
  for (size_t left = more.size(); left > 0;) {
    PartContact& last = parts[own + left - 1];
    last = own > 0 && more[left - 1].key() < parts[own - 1].key() ? parts[--own] : more[--left];
  }
  return true;
}

float Contacts::warmScale(float h) const {
  return h < kMostImpulseGrowth * rememberedH_ ? h / rememberedH_ : kMostImpulseGrowth;
}

bool Contacts::warmUp(const Bodies& bodies, const StepContext& step, ContactLists& revived) {
  // As roomy as the list that it copies, or a steady world could outgrow it at a later sort.
  followed_.clear();
  if (bodies.haveSlotsChanged() &&
      !(followed_.makeRoom(remembered_.round.capacity()) && followSlots(bodies, followed_)))
    return false;
  if (revived.contactCount() > 0) {
    if (!sorter_.sort(revived.round, bodies.count()) || !sortParts(revived.parts)) return false;
    warmUpRound(current_.round, revived.round, step.h);
    warmUpParts(current_.parts, revived.parts, nullptr, step.h);
  }
  const List<Contact>& round = bodies.haveSlotsChanged() ? followed_ : remembered_.round;
  Blocks(current_.round.size()).forEach([&](uint32_t begin, uint32_t end) {
    warmUpRound({&current_.round[begin], end - begin}, round, step.warmScale);
  });
  Blocks(current_.parts.size(), kPartsPerBlock).forEach([&](uint32_t begin, uint32_t end) {
    warmUpParts({&current_.parts[begin], end - begin}, remembered_.parts, bodies.lastSlot.data(), step.warmScale);
  });
  return true;
}

// Bodies change slots when others come and go, and when they are re-sorted. The contacts catch up once per step.
bool Contacts::followSlots(const Bodies& bodies, List<Contact>& followed) {
  followed.clear();
  if (remembered_.contactCount() == 0) return true;
  if (!newSlots_.reserveScratch(bodies.lastCount()) || !followed.makeRoom(remembered_.round.size())) return false;
  std::fill_n(newSlots_.data(), bodies.lastCount(), Bodies::kNoSlot);
  for (uint32_t slot = 0; slot < bodies.count(); ++slot) {
    if ((bodies.lastSlot[slot] & Bodies::kAfresh) == 0) newSlots_[bodies.lastSlot[slot]] = slot;
  }

  for (Contact old : remembered_.round) {
    if (!renumber(old, newSlots_.data())) continue;
    // If the two trade places, the normal and the tangent turn round with them, and the impulses keep their signs.
    followed.add({std::min(old.a, old.b), std::max(old.a, old.b), old.normalImpulse, old.tangentImpulse});
  }
  // Often bodies have only been placed, or added at the end.
  return std::ranges::is_sorted(followed, {}, &Contact::key) || sorter_.sort(followed, bodies.count());
}

bool Contacts::listRemembered(const Bodies& bodies, ContactLists& lists) {
  if (!followSlots(bodies, lists.round)) return false;
  for (PartContact old : remembered_.parts) {
    if (renumber(old, newSlots_.data()) && !lists.parts.push(old)) return false;
  }
  return sortParts(lists.parts);
}

void Contacts::remember(Bodies& bodies, float h) {
  remembered_.round.swap(current_.round);
  remembered_.parts.swap(current_.parts);
  rememberedH_ = spanFor(h);
  bodies.settleSlots();
}

}  // namespace scree
