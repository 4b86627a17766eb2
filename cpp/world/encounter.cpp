#include "world/encounter.h"

#include <algorithm>
#include <tuple>

namespace scree {

void sortByPair(std::span<Encounter> encounters) {
  uint32_t number = 0;
  for (Encounter& encounter : encounters) encounter.number = number++;
  std::ranges::sort(encounters, [](const Encounter& p, const Encounter& q) {
    return std::tie(p.a, p.b, p.number) < std::tie(q.a, q.b, q.number);
  });
}

}  // namespace scree
