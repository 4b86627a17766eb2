// A concave polygon is held as convex parts. The edges between them, its seams, must not push.
#pragma once

#include <optional>

#include "geometry/form.h"
#include "geometry/manifold.h"

namespace scree {

/// Whether the outlines that the two parts belong to could have this normal here. If not, the contact is false, and
/// a neighbouring part has the true one.
bool isOnOutlines(const Convex& a, const Convex& b, const Separation& separation);

/// For a false contact in which one part's middle lies inside the other, where no neighbour may have a true one: a
/// contact that leads out by the nearest edge of the outline.
std::optional<Manifold> wayOut(const Form& a, const Convex& partA, const Form& b, const Convex& partB);

}  // namespace scree
