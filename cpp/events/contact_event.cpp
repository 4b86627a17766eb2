#include "events/contact_event.h"

#include "core/sort.h"

namespace scree {

void sortByPair(List<ContactEvent>& contacts) {
  mergeSort<ContactEvent>(contacts, contacts.end(),
                          [](const ContactEvent& p, const ContactEvent& q) { return p.pair() < q.pair(); });
}

}  // namespace scree
