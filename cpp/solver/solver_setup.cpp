// Dealing contacts and links to the regions.
#include <algorithm>

#include "core/threads.h"
#include "solver/solver.h"

namespace scree {
namespace {

constexpr uint32_t kFewestSharedContacts = 256;

/// Of contacts that are sorted by key.
template <class Record>
uint32_t firstFrom(const List<Record>& contacts, uint32_t slot) {
  return static_cast<uint32_t>(std::ranges::lower_bound(contacts, slot, {}, &Record::a) - contacts.begin());
}

}  // namespace

bool Solver::prepare(const ContactLists& contacts, const Bodies& bodies, const Walls& walls, const StepContext& step) {
  const auto linkCount = static_cast<uint32_t>(contacts.links.size());
  awakeCount_ = bodies.range(Zone::awake).end;
  homeCount_ = batchCount_ = touchingCount_ = 0;
  canBounce_ = false;
  if (contacts.contactCount() + linkCount == 0) return true;
  const uint32_t homeCount = (awakeCount_ + kRegionSize - 1) / kRegionSize;
  if (!homes_.cover(homeCount) || !homeBodies_.reserve(awakeCount_) || !borderBodies_.cover(awakeCount_, 0) ||
      !seats_.reserveScratch(contacts.contactCount() + linkCount)) {
    return false;
  }
  homeCount_ = homeCount;
  for (uint32_t home = 0; home < homeCount_; ++home) homes_[home].links.clear();
  for (uint32_t row = 0; row < linkCount; ++row) {
    if (!homes_[contacts.links[row].a / kRegionSize].links.push(row)) return false;
  }

  const auto prepareHome = [&](uint32_t home) {
    return dealHome(home, contacts) && homes_[home].region.prepare(contacts, bodies, walls, step);
  };
  if (!everyTask(homeCount_, contacts.contactCount() + linkCount >= kFewestSharedContacts, prepareHome) ||
      !dealBorder() || !border_.prepare(contacts, bodies, walls, step))
    return false;
  for (uint32_t home = 0; home <= homeCount_; ++home) {
    Region& region = home < homeCount_ ? homes_[home].region : border_;
    batchCount_ += region.colouring().batchCount();
    touchingCount_ += region.touchingCount();
    canBounce_ |= region.canBounce();
  }
  return findGuests();
}

bool Solver::dealHome(uint32_t home, const ContactLists& contacts) {
  const uint32_t firstSlot = home * kRegionSize;
  const uint32_t endSlot = std::min(firstSlot + kRegionSize, awakeCount_);
  const std::array round{firstFrom(contacts.round, firstSlot), firstFrom(contacts.round, endSlot)};
  const std::array parts{firstFrom(contacts.parts, firstSlot), firstFrom(contacts.parts, endSlot)};
  Home& own = homes_[home];
  List<Colouring::Entry>& entries = own.region.colouring().entries();
  entries.clear();
  own.crossing.clear();
  own.guests.clear();
  if (!entries.makeRoom(own.links.size() + (round[1] - round[0]) + (parts[1] - parts[0]))) return false;

  bool hasRoom = true;
  Colouring::Entry* next = entries.begin();
  const auto deal = [&](const auto& record, uint32_t number) {
    *next = {record.a, record.b, number, static_cast<uint32_t>(kindOf(record))};
    if (crosses(record.a, record.b)) [[unlikely]] {
      hasRoom &= own.crossing.push(*next);
    } else {
      ++next;
    }
  };
  for (const uint32_t row : own.links) deal(contacts.links[row], contacts.contactCount() + row);
  for (uint32_t i = round[0]; i < round[1]; ++i) deal(contacts.round[i], i);
  for (uint32_t i = parts[0]; i < parts[1]; ++i) deal(contacts.parts[i], contacts.round.size() + i);
  entries.truncate(next - entries.begin());

  std::fill(homeBodies_.data() + firstSlot, homeBodies_.data() + endSlot, 0);
  return hasRoom && own.region.colouring().deal(awakeCount_, endSlot - firstSlot, homeBodies_.data(), seats_.data());
}

bool Solver::dealBorder() {
  Colouring& colouring = border_.colouring();
  List<Colouring::Entry>& entries = colouring.entries();
  entries.clear();
  for (uint32_t home = 0; home < homeCount_; ++home) {
    if (!entries.append(homes_[home].crossing)) return false;
  }
  const bool isDealt = colouring.deal(awakeCount_, awakeCount_, borderBodies_.begin(), seats_.data());
  for (uint32_t body = colouring.firstDynamicBody(); body < colouring.bodyCount(); ++body)
    borderBodies_[colouring.sourceOf(body)] = 0;
  return isDealt;
}

bool Solver::findGuests() {
  const Colouring& colouring = border_.colouring();
  guests_.clear();
  if (!guests_.makeRoom(colouring.bodyCount())) return false;
  for (uint32_t body = colouring.firstDynamicBody(); body < colouring.bodyCount(); ++body) {
    const uint32_t slot = colouring.sourceOf(body);
    if (homeBodies_[slot] == 0) continue;
    Home& home = homes_[slot / kRegionSize];
    guests_.add(home.region.bodies().lend(homeBodies_[slot], body));
    if (!home.guests.push(guests_.back())) return false;
  }
  return true;
}

}  // namespace scree
