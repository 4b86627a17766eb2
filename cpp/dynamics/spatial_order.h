#pragma once

#include <span>

#include "dynamics/contact_sort.h"
#include "geometry/circle.h"

namespace scree {

/// Lists the discs in upright strips, each row by row, so that any few thousand in turn fill a rough square: see
/// Solver. Each entry's `b` is the number of a disc, and ties keep their order.
[[nodiscard]] bool listInSpatialOrder(std::span<const Disc> discs, ContactSorter& sorter, List<Contact>& order);

}  // namespace scree
