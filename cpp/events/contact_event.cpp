#include "events/contact_event.h"

#include "core/sort.h"

namespace scree {

void sortByPair(List<Encounter>& encounters) {
  mergeSort<Encounter>(encounters, encounters.end(),
                       [](const Encounter& p, const Encounter& q) { return p.pair() < q.pair(); });
}

}  // namespace scree
