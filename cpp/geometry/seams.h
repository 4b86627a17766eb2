// A concave polygon is held as convex children. The internal edges between them, its seams, must not push: that would
// be a ghost collision.
#pragma once

#include <optional>

#include "geometry/manifold.h"
#include "geometry/shape_view.h"

namespace scree {

/// Whether the outlines that the two children belong to could have this normal here. If not, it is a ghost collision,
/// and a neighbouring child has the genuine contact.
bool isOnOutlines(const Convex& a, const Convex& b, const Separation& separation);

/// Replaces a ghost collision between children that overlap, in case no neighbour has a genuine contact. If one's
/// middle lies inside the other, it leads out by the nearest edge of the outline. Otherwise it is against an edge of
/// the outline that the middle lies in front of, which a corner in a notch needs.
std::optional<Manifold> exitManifold(const ShapeView& a, const Convex& childA, const ShapeView& b,
                                     const Convex& childB);

}  // namespace scree
