#include "world/dormant_contacts.h"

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

  uint32_t number = records_.size();
  if (firstFree_ == kEnd) {
    records_.extend(1);
  } else {
    number = std::exchange(firstFree_, records_[firstFree_].next);
    --freeCount_;
  }
  const uint32_t next = std::exchange(firstOf_[bodies.indexAt[touch.a]], number);
  const Id b = touch.b < kFirstWall ? bodies.idIn(touch.b) : 0;
  records_[number] = {kept, bodies.idIn(touch.a), b, touch.point, touch.gap, touch.impulse, next, step_};
}

void DormantContacts::moveChain(uint32_t& from, uint32_t& to) {
  while (from != kEnd) {
    const uint32_t number = from;
    from = std::exchange(records_[number].next, std::exchange(to, number));
  }
}

void DormantContacts::noteWoken(uint32_t index) { moveChain(firstOf_[index], firstWoken_); }

bool DormantContacts::listWoken(const Bodies& bodies, ContactLists& lists) const {
  const auto slotOf = [&](Id id) {
    const std::optional<uint32_t> index = bodies.ids().indexOf(id);
    const bool isKnown = index && (bodies.lastSlot[bodies.slotOf[*index]] & Bodies::kAfresh) == 0;
    return isKnown ? bodies.slotOf[*index] : Bodies::kNoSlot;
  };
  lists.round.clear();
  lists.parts.clear();
  for (uint32_t number = firstWoken_; number != kEnd; number = records_[number].next) {
    PartContact c = records_[number].contact;
    c.a = slotOf(records_[number].a);
    if (records_[number].b != 0) c.b = slotOf(records_[number].b);
    if (c.a == Bodies::kNoSlot || c.b == Bodies::kNoSlot) continue;
    const Contact round{std::min(c.a, c.b), std::max(c.a, c.b), c.normalImpulses[0], c.tangentImpulse};
    if (!(c.pointCount == 0 ? lists.round.push(round) : lists.parts.push(c))) return false;
  }
  return true;
}

void DormantContacts::finishStep() {
  for (uint32_t number = firstWoken_; number != kEnd; number = records_[number].next) {
    records_[number].a = 0;
    ++freeCount_;
  }
  moveChain(firstWoken_, firstFree_);
  ++step_;
}

void DormantContacts::forEachEncounter(Callback<void(const Encounter&)> visit) const {
  for (const Record& record : records_) {
    const Touch touch{0, 0, record.point, record.contact.normal, record.gap, record.impulse};
    if (record.a != 0 && record.step != step_ && touch.didTouch()) visit(Encounter::of(touch, record.a, record.b));
  }
}

}  // namespace scree
