// A concave polygon is held as convex shapes. The edges between them, its seams, must not push.
#pragma once

#include <optional>

#include "geometry/manifold.h"
#include "geometry/shape_view.h"

namespace scree {

/// Whether the outlines that the two children belong to could have this normal here. If not, the contact is false, and
/// a neighbouring child has the true one.
bool isOnOutlines(const Convex& a, const Convex& b, const Separation& separation);

/// What stands in for a false contact between children that overlap, where no neighbour may have a true one. If one's
/// middle lies inside the other, it leads out by the nearest edge of the outline. Otherwise it is against an edge of
/// the outline that the middle lies in front of: a corner in a notch needs that.
std::optional<Manifold> exitManifold(const ShapeView& a, const Convex& childA, const ShapeView& b,
                                     const Convex& childB);

}  // namespace scree
