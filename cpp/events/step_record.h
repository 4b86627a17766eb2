#pragma once

#include "solver/solver.h"
#include "events/contact_event.h"

namespace scree {

/// All that touched in a step, where the step's stages have left it.
struct StepRecord {
  const ContactLists& contacts;
  const Solver& solver;
  /// Of bodies that were too fast for a contact.
  std::span<const Touch> impacts;
  std::span<const Encounter> overlaps;

  /// Visits each solid Touch for whose two slots `wanted` holds.
  template <class Wanted, class Visit>
  void forEachTouch(Wanted wanted, Visit visit) const {
    for (uint32_t contact = 0; contact < contacts.contactCount(); ++contact) {
      const auto [a, b] = contacts.bodiesOf(contact);
      if (b != kNowhere && wanted(a, b)) visit(solver.touchOf(contacts, contact));
    }
    for (const Touch& impact : impacts) {
      if (wanted(impact.a, impact.b)) visit(impact);
    }
  }
};

}  // namespace scree
