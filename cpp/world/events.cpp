#include "world/events.h"

#include <tuple>

namespace scree {
namespace {

bool isHeard(const Bodies& bodies, uint32_t a, uint32_t b) {
  return ((bodies.flags[a] | (b < kFirstWall ? bodies.flags[b] : 0)) & BodyFlags::kEvents) != 0;
}

/// For a pair that a saturated step has not looked at.
bool mayStillTouch(const Encounter& pair, const Bodies& bodies, const LayerRules& rules) {
  const std::optional<uint32_t> indexA = bodies.ids().indexOf(pair.a);
  const std::optional<uint32_t> indexB = bodies.ids().indexOf(pair.b);
  if (!indexA || !indexB) return false;
  const uint32_t a = bodies.slotOf[*indexA];
  const uint32_t b = bodies.slotOf[*indexB];
  const Rule rule = rules.between(bodies.flags[a], bodies.flags[b]);
  const bool isReported = pair.sensor ? rule == Rule::overlap : rule == Rule::block && isHeard(bodies, a, b);
  return isReported && bodies.boxIn(a).meets(bodies.boxIn(b));
}

/// A pair that touches in several places is told by the hardest or deepest of them, with the impulse of all.
void merge(Encounter& pair, const Encounter& more) {
  const float impulse = std::min(pair.impulse + more.impulse, kOverflowImpulse);
  const auto weight = [](const Encounter& e) { return std::tuple(e.didTouch, e.impulse, e.depth); };
  if (weight(more) > weight(pair)) pair = more;
  pair.impulse = impulse;
}

}  // namespace

bool Events::reserve(const Bodies& bodies, const ContactLists& contacts, size_t overlapCount) {
  const auto listeners = static_cast<uint32_t>(bodies.census().listeners);
  size_t most = overlapCount + size_t{Walls::kSides} * std::min(listeners, bodies.range(BodyType::dynamic).size());
  for (uint32_t contact = 0; listeners > 0 && contact < contacts.count(); ++contact) {
    const auto [a, b] = contacts.bodiesOf(contact);
    most += isHeard(bodies, a, b) ? 1 : 0;
  }
  found_.clear();
  nextOpen_.clear();
  const size_t mostPairs = most + open_.size();
  // The events of an earlier frame are still there to read, but will make way.
  const size_t stale = isFrameEmpty_ ? std::min<size_t>(events_.size(), mostPairs) : 0;
  return found_.makeRoom(most + most / 2) && nextOpen_.makeRoom(mostPairs) && events_.makeRoom(mostPairs - stale);
}

/// Leaves one encounter for each pair, sorted.
void Events::collect(const Bodies& bodies, const StepRecord& step) {
  for (const Encounter& overlap : step.overlaps) found_.add(overlap);
  if (bodies.census().listeners > 0) {
    step.forEachTouch(
        [&](uint32_t a, uint32_t b) { return isHeard(bodies, a, b); },
        [&](const Touch& touch) {
          found_.add(Encounter::of(touch, bodies.idIn(touch.a), touch.b < kFirstWall ? bodies.idIn(touch.b) : 0));
        });
  }
  sortByPair(found_);
  uint32_t kept = 0;
  for (const Encounter& next : found_) {
    if (kept > 0 && found_[kept - 1].pair() == next.pair()) {
      merge(found_[kept - 1], next);
    } else {
      found_[kept++] = next;
    }
  }
  found_.truncate(kept);
}

void Events::end(Encounter pair, const Bodies& bodies) {
  const bool bothExist = pair.takeTags(bodies);
  events_.add({pair, bothExist ? Event::Type::end : Event::Type::endByRemoval});
}

void Events::update(const Bodies& bodies, const LayerRules& rules, const StepRecord& step, bool isSaturated) {
  if (std::exchange(isFrameEmpty_, false)) events_.clear();
  lastStepBegin_ = events_.size();
  collect(bodies, step);

  const Encounter* old = open_.begin();
  const auto passOver = [&] {
    if (isSaturated && mayStillTouch(*old, bodies, rules)) {
      nextOpen_.add(*old);
    } else {
      end(*old, bodies);
    }
    ++old;
  };
  for (Encounter& pair : found_) {
    while (old != open_.end() && old->pair() < pair.pair()) passOver();
    const bool wasOpen = old != open_.end() && old->pair() == pair.pair();
    // Within the margin an open pair stays open, or one that barely touches would flicker.
    const bool staysOpen = wasOpen && old->sensor == pair.sensor;
    if (wasOpen && !staysOpen) end(*old, bodies);
    if (wasOpen) ++old;
    if (!staysOpen && !pair.didTouch) continue;
    pair.takeTags(bodies);
    nextOpen_.add(pair);
    if (!staysOpen) events_.add({pair, Event::Type::begin});
  }
  while (old != open_.end()) passOver();
  open_.swap(nextOpen_);
}

}  // namespace scree
