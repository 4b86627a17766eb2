#pragma once

#include <span>

#include "core/stable_vector.h"
#include "body/bodies.h"
#include "core/pair_sort.h"
#include "joints/link_row.h"
#include "collision/walls.h"

namespace scree {

/// The contacts of one step, each kind sorted by key. They are numbered through both, the round ones first.
struct ContactLists {
  List<Contact> round;
  List<PartContact> parts;
  /// The solver numbers these after the contacts.
  std::span<const LinkRow> links;
  LinkLoad* linkLoads = nullptr;

  [[nodiscard]] uint32_t contactCount() const { return round.size() + parts.size(); }
  /// The slots of its two bodies.
  [[nodiscard]] std::array<uint32_t, 2> bodiesOf(uint32_t contact) const {
    if (contact < round.size()) return {round[contact].a, round[contact].b};
    if (contact >= contactCount()) return {links[contact - contactCount()].a, links[contact - contactCount()].b};
    return {parts[contact - round.size()].a, parts[contact - round.size()].b};
  }
};

/// The contacts of the step in hand, and those remembered from the last. Because they are sorted, the result of a step
/// does not depend on the order in which a broad phase finds pairs, and carrying impulses over from one step to the
/// next is a merge and not a lookup.
class Contacts {
 public:
  /// From pairs of round bodies, and the walls; see selectContacts().
  [[nodiscard]] bool collideRound(const Bodies& bodies, const Walls& walls, float dt, uint32_t* first, uint32_t* second,
                                  uint32_t pairCount);
  /// From pairs that have a figure, and the walls. It changes `pairs`.
  [[nodiscard]] bool collideFigures(const Bodies& bodies, const Walls& walls, float dt, List<Contact>& pairs);
  /// Whether there were so many contacts between parts that some were left out.
  [[nodiscard]] bool isSaturated() const { return isSaturated_; }
  /// Merges in more, which are sorted too.
  [[nodiscard]] bool addParts(std::span<const PartContact> more);
  /// Gives each contact the impulses that it had: in the last step, or else in `revived`, which names bodies by their
  /// present slots and holds impulses per second.
  [[nodiscard]] bool warmUp(const Bodies& bodies, const StepContext& step, ContactLists& revived);
  /// From the last step's substep to one of length `h`.
  [[nodiscard]] float warmScale(float h) const;
  /// The length of the substep that the remembered impulses are for.
  [[nodiscard]] float rememberedH() const { return rememberedH_; }

  [[nodiscard]] ContactLists& current() { return current_; }
  [[nodiscard]] const ContactLists& remembered() const { return remembered_; }
  /// A step far shorter than the last would, scaled up again, turn its small corrections into kicks. So impulses are
  /// remembered for a substep that shrinks by at most half each step, and this much of the warm start fills the rest.
  [[nodiscard]] float carry(float h) const { return spanFor(h) / h - 1; }
  /// Keeps the lists, with the solver's impulses, for the next step.
  void remember(Bodies& bodies, float h);

  [[nodiscard]] ContactSorter& sorter() { return sorter_; }

  // For snapshots.
  /// Under the present slots, and without those of bodies that have gone or start afresh.
  [[nodiscard]] bool listRemembered(const Bodies& bodies, ContactLists& lists);
  [[nodiscard]] ContactLists& rememberedToRestore() { return remembered_; }
  void setRememberedH(float h) { rememberedH_ = h; }

 private:
  [[nodiscard]] float spanFor(float h) const { return std::max(h, 0.5F * rememberedH_); }
  [[nodiscard]] bool collideOnPool(const Bodies& bodies, const Walls& walls, float dt, std::span<const Contact> pairs,
                                   uint64_t budget);
  [[nodiscard]] bool followSlots(const Bodies& bodies, List<Contact>& followed);

  ContactLists current_;
  ContactLists remembered_;
  /// The remembered round contacts, under the present slots.
  List<Contact> followed_;
  ContactSorter sorter_;
  /// What each block of pairs has made, on the pool.
  Roster<List<PartContact>> blockParts_;
  Buffer<uint32_t> newSlots_;
  float rememberedH_ = 0;
  bool isSaturated_ = false;
};

}  // namespace scree
