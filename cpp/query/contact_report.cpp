#include "query/contact_report.h"

namespace scree {
namespace {

/// Cosine of 2.5 degrees.
constexpr float kSameNormalCosine = 0.999F;

/// Of encounters that are sorted by pair, joins those of one pair that have the same normal.
void joinAlike(List<Encounter>& encounters) {
  Encounter* pairBegin = encounters.begin();
  Encounter* kept = encounters.begin();
  for (const Encounter next : encounters) {
    if (pairBegin != kept && pairBegin->pair() != next.pair()) pairBegin = kept;
    Encounter* const alike = std::find_if(
        pairBegin, kept, [&](const Encounter& e) { return dot(e.normal, next.normal) > kSameNormalCosine; });
    if (alike == kept) {
      *kept++ = next;
      continue;
    }
    const float impulse = std::min(alike->impulse + next.impulse, kOverflowImpulse);
    alike->point = alike->point + (next.point - alike->point) * (impulse > 0 ? next.impulse / impulse : 0.5F);
    alike->depth = std::max(alike->depth, next.depth);
    alike->impulse = impulse;
  }
  encounters.truncate(static_cast<size_t>(kept - encounters.begin()));
}

}  // namespace

void ContactReport::clear() {
  all_.clear();
  firstLinks_.clear();
  isPending_ = false;
}

bool ContactReport::update(const Bodies& bodies, const StepRecord& step, const DormantContacts& dormant) {
  if (!isPending_) return true;
  all_.clear();
  const uint32_t slotCount = bodies.lastCount();
  if (!idsBySlot_.reserveScratch(slotCount) || !all_.makeRoom(step.contacts.contactCount() + step.impacts.size() +
                                                              2 * step.overlaps.size() + dormant.mostEncounters())) {
    return false;
  }
  std::fill_n(idsBySlot_.data(), slotCount, 0);
  for (uint32_t slot = 0; slot < bodies.count(); ++slot) {
    if (bodies.lastSlot[slot] != Bodies::kNoSlot)
      idsBySlot_[bodies.lastSlot[slot] & ~Bodies::kAfresh] = bodies.idIn(slot);
  }

  for (const Encounter& overlap : step.overlaps) all_.add(overlap);
  // They come in the order of the broad phase, which a snapshot must not show.
  sortByPair(all_);
  dormant.forEachEncounter([&](const Encounter& encounter) { all_.add(encounter); });
  step.forEachTouch(
      [&](uint32_t a, uint32_t b) { return idsBySlot_[a] != 0 && (b >= kFirstWall || idsBySlot_[b] != 0); },
      [&](const Touch& touch) {
        if (!touch.didTouch()) return;
        all_.add(Encounter::of(touch, idsBySlot_[touch.a], touch.b < kFirstWall ? idsBySlot_[touch.b] : 0));
      });
  isPending_ = false;
  return true;
}

bool ContactReport::link(const Bodies& bodies) {
  const uint32_t indexCount = bodies.ids().indexCount();
  firstLinks_.clear();
  if (!firstLinks_.makeRoom(indexCount) || !nextLinks_.reserveScratch(size_t{2} * all_.size())) return false;
  std::fill_n(firstLinks_.extend(indexCount), indexCount, kEnd);
  for (uint32_t link = 2 * all_.size(); link-- > 0;) {
    const std::optional<uint32_t> index = bodies.ids().indexOf(link % 2 == 0 ? all_[link / 2].a : all_[link / 2].b);
    if (index) nextLinks_[link] = std::exchange(firstLinks_[*index], link);
  }
  return true;
}

bool ContactReport::list(const Bodies& bodies, Id id, List<Encounter>& out) {
  if (id != 0 && firstLinks_.empty() && !link(bodies)) return false;
  out.clear();
  const auto offer = [&](Encounter encounter) { return !encounter.takeTags(bodies) || out.push(encounter); };
  if (id == 0 && !std::ranges::all_of(all_, offer)) return false;
  const uint32_t index = bodies.ids().indexOf(id).value_or(kEnd);
  for (uint32_t link = index < firstLinks_.size() ? firstLinks_[index] : kEnd; link != kEnd; link = nextLinks_[link]) {
    if (!offer(link % 2 == 0 ? all_[link / 2] : all_[link / 2].reversed())) return false;
  }
  if (!out.makeRoom(out.size() / 2)) return false;
  sortByPair(out);
  joinAlike(out);
  return true;
}

}  // namespace scree
