// Sorting contacts and links into the partitions.
#include <algorithm>

#include "core/threads.h"
#include "solver/solver.h"

namespace scree {
namespace {

constexpr uint32_t kMinSharedContacts = 256;

/// Of contacts that are sorted by key.
template <class Record>
uint32_t firstFrom(const List<Record>& contacts, uint32_t slot) {
  return static_cast<uint32_t>(std::ranges::lower_bound(contacts, slot, {}, &Record::a) - contacts.begin());
}

}  // namespace

bool Solver::prepare(const ContactLists& contacts, const Bodies& bodies, const Walls& walls, const StepContext& step) {
  const auto linkCount = static_cast<uint32_t>(contacts.links.size());
  awakeCount_ = bodies.range(Zone::awake).end;
  interiorCount_ = batchCount_ = touchingCount_ = 0;
  canBounce_ = false;
  if (contacts.contactCount() + linkCount == 0) return true;
  const uint32_t interiorCount = (awakeCount_ + kPartitionSize - 1) / kPartitionSize;
  if (!interiors_.cover(interiorCount) || !interiorBodies_.reserve(awakeCount_) ||
      !borderBodies_.cover(awakeCount_, 0) || !lanes_.reserveScratch(contacts.contactCount() + linkCount)) {
    return false;
  }
  interiorCount_ = interiorCount;
  for (uint32_t interior = 0; interior < interiorCount_; ++interior) interiors_[interior].links.clear();
  for (uint32_t row = 0; row < linkCount; ++row) {
    if (!interiors_[contacts.links[row].a / kPartitionSize].links.push(row)) return false;
  }

  const auto prepareInterior = [&](uint32_t interior) {
    return colourInterior(interior, contacts) && interiors_[interior].partition.prepare(contacts, bodies, walls, step);
  };
  if (!everyTask(interiorCount_, contacts.contactCount() + linkCount >= kMinSharedContacts, prepareInterior) ||
      !colourBorder() || !border_.prepare(contacts, bodies, walls, step))
    return false;
  for (uint32_t interior = 0; interior <= interiorCount_; ++interior) {
    Partition& partition = interior < interiorCount_ ? interiors_[interior].partition : border_;
    batchCount_ += partition.colouring().batchCount();
    touchingCount_ += partition.touchingCount();
    canBounce_ |= partition.canBounce();
  }
  return findGhosts();
}

bool Solver::colourInterior(uint32_t interior, const ContactLists& contacts) {
  const uint32_t firstSlot = interior * kPartitionSize;
  const uint32_t endSlot = std::min(firstSlot + kPartitionSize, awakeCount_);
  const std::array round{firstFrom(contacts.circles, firstSlot), firstFrom(contacts.circles, endSlot)};
  const std::array children{firstFrom(contacts.convex, firstSlot), firstFrom(contacts.convex, endSlot)};
  Interior& own = interiors_[interior];
  List<Colouring::Entry>& entries = own.partition.colouring().entries();
  entries.clear();
  own.crossing.clear();
  own.ghosts.clear();
  if (!entries.makeRoom(own.links.size() + (round[1] - round[0]) + (children[1] - children[0]))) return false;

  bool hasRoom = true;
  Colouring::Entry* next = entries.begin();
  const auto colour = [&](const auto& record, uint32_t number) {
    *next = {record.a, record.b, number, static_cast<uint32_t>(kindOf(record))};
    if (crosses(record.a, record.b)) [[unlikely]] {
      hasRoom &= own.crossing.push(*next);
    } else {
      ++next;
    }
  };
  for (const uint32_t row : own.links) colour(contacts.links[row], contacts.contactCount() + row);
  for (uint32_t i = round[0]; i < round[1]; ++i) colour(contacts.circles[i], i);
  for (uint32_t i = children[0]; i < children[1]; ++i) colour(contacts.convex[i], contacts.circles.size() + i);
  entries.truncate(next - entries.begin());

  std::fill(interiorBodies_.data() + firstSlot, interiorBodies_.data() + endSlot, 0);
  return hasRoom &&
         own.partition.colouring().colour(awakeCount_, endSlot - firstSlot, interiorBodies_.data(), lanes_.data());
}

bool Solver::colourBorder() {
  Colouring& colouring = border_.colouring();
  List<Colouring::Entry>& entries = colouring.entries();
  entries.clear();
  for (uint32_t interior = 0; interior < interiorCount_; ++interior) {
    if (!entries.append(interiors_[interior].crossing)) return false;
  }
  const bool isColoured = colouring.colour(awakeCount_, awakeCount_, borderBodies_.begin(), lanes_.data());
  for (uint32_t body = colouring.firstDynamicBody(); body < colouring.bodyCount(); ++body)
    borderBodies_[colouring.sourceOf(body)] = 0;
  return isColoured;
}

bool Solver::findGhosts() {
  const Colouring& colouring = border_.colouring();
  ghosts_.clear();
  if (!ghosts_.makeRoom(colouring.bodyCount())) return false;
  for (uint32_t body = colouring.firstDynamicBody(); body < colouring.bodyCount(); ++body) {
    const uint32_t slot = colouring.sourceOf(body);
    if (interiorBodies_[slot] == 0) continue;
    Interior& interior = interiors_[slot / kPartitionSize];
    ghosts_.add(interior.partition.bodies().lend(interiorBodies_[slot], body));
    if (!interior.ghosts.push(ghosts_.back())) return false;
  }
  return true;
}

}  // namespace scree
