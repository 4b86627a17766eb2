#include "sleep/sleeping_contacts.h"

namespace scree {

bool DormantContacts::reserve(uint32_t extra, uint32_t indexCount) {
  return records_.makeRoom(extra - std::min(extra, freeCount_)) && firstOf_.cover(indexCount, kEnd);
}

void DormantContacts::add(const StepRecord& step, uint32_t contact, float h, const Bodies& bodies) {
  const Touch touch = step.solver.touchOf(step.contacts, contact);
  if (touch.b == kNowhere) return;
  PartContact kept{};
  if (contact < step.contacts.round.size()) {
    const Contact& round = step.contacts.round[contact];
    kept = {
        round.a, round.b, 0, 0, touch.normal, {}, {}, {}, 0, 0, 0, 0, {round.normalImpulse, 0}, round.tangentImpulse,
        0};
  } else {
    kept = step.contacts.parts[contact - step.contacts.round.size()];
  }
  for (float* impulse : {kept.normalImpulses.data(), &kept.normalImpulses[1], &kept.tangentImpulse}) {
    *impulse = std::clamp(*impulse / h, -kOverflowImpulse, kOverflowImpulse);
  }

  restore(kept, touch, bodies);
}

void DormantContacts::restore(const PartContact& contact, const Touch& touch, const Bodies& bodies) {
  uint32_t number = records_.size();
  if (firstFree_ == kEnd) {
    records_.extend(1);
  } else {
    number = std::exchange(firstFree_, records_[firstFree_].next);
    --freeCount_;
  }
  const uint32_t next = std::exchange(firstOf_[bodies.indexAt[touch.a]], number);
  const Id b = touch.b < kFirstWall ? bodies.idIn(touch.b) : 0;
  records_[number] = {contact, bodies.idIn(touch.a), b, touch.point, touch.gap, touch.impulse, next, step_};
}

void DormantContacts::moveChain(uint32_t& from, uint32_t& to) {
  while (from != kEnd) {
    const uint32_t number = from;
    from = std::exchange(records_[number].next, std::exchange(to, number));
  }
}

void DormantContacts::noteWoken(uint32_t index) { moveChain(firstOf_[index], firstWoken_); }

std::optional<bool> DormantContacts::renumber(const Record& record, const Bodies& bodies, PartContact& contact) {
  uint32_t lastSlots = 0;
  for (const auto& [id, slot] : {std::pair{record.a, &contact.a}, std::pair{record.b, &contact.b}}) {
    if (id == 0) continue;
    const std::optional<uint32_t> index = bodies.ids().indexOf(id);
    if (!index) return std::nullopt;
    *slot = bodies.slotOf[*index];
    lastSlots |= bodies.lastSlot[*slot];
  }
  return (lastSlots & Bodies::kAfresh) != 0;
}

bool DormantContacts::listWoken(const Bodies& bodies, ContactLists& lists) const {
  lists.round.clear();
  lists.parts.clear();
  for (uint32_t number = firstWoken_; number != kEnd; number = records_[number].next) {
    PartContact c = records_[number].contact;
    if (renumber(records_[number], bodies, c) != false) continue;
    const Contact round{std::min(c.a, c.b), std::max(c.a, c.b), c.normalImpulses[0], c.tangentImpulse};
    if (!(c.pointCount == 0 ? lists.round.push(round) : lists.parts.push(c))) return false;
  }
  return true;
}

void DormantContacts::finishStep() {
  for (uint32_t number = firstWoken_; number != kEnd; number = records_[number].next) ++freeCount_;
  moveChain(firstWoken_, firstFree_);
  ++step_;
}

void DormantContacts::forEachRecord(Callback<void(const Record&)> visit) const {
  if (records_.size() == freeCount_) return;
  for (uint32_t chain = 0; chain <= firstOf_.size(); ++chain) {
    uint32_t number = chain < firstOf_.size() ? firstOf_[chain] : firstWoken_;
    for (; number != kEnd; number = records_[number].next) visit(records_[number]);
  }
}

void DormantContacts::forEachEncounter(Callback<void(const Encounter&)> visit) const {
  forEachRecord([&](const Record& record) {
    const Touch touch = record.touch();
    if (record.step != step_ && touch.didTouch()) visit(Encounter::of(touch, record.a, record.b));
  });
}

void DormantContacts::forEach(const Bodies& bodies, Callback<void(const PartContact&, const Touch&)> visit) const {
  forEachRecord([&](const Record& record) {
    PartContact contact = record.contact;
    const std::optional<bool> isAfresh = renumber(record, bodies, contact);
    if (isAfresh == true) contact.normalImpulses = {contact.tangentImpulse = 0, 0};
    if (isAfresh) visit(contact, record.touch());
  });
}

// Each chain has been built backwards, and the woken ones are still with their bodies.
void DormantContacts::finishRestoring(const Bodies& bodies) {
  for (uint32_t& first : firstOf_) {
    uint32_t backwards = std::exchange(first, kEnd);
    moveChain(backwards, first);
  }
  for (uint32_t number = records_.size(); number-- > 0;) {
    const uint32_t slot = records_[number].contact.a;
    if (bodies.isAsleep(slot)) continue;
    firstOf_[bodies.indexAt[slot]] = kEnd;
    records_[number].next = std::exchange(firstWoken_, number);
  }
}

}  // namespace scree
