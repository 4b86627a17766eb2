#pragma once

#include "geometry/cast.h"

namespace scree {

/// A child that moves by `displacement` without turning, from `shift` beside where it stands. It is scaled about
/// `middle`.
struct Sweep {
  const Convex& child;
  Vec2 middle;
  double scale;
  Vec2 shift;
  Vec2 displacement;
};

struct SweepHit {
  /// The normal points out of the obstacle.
  RayHit where;
  /// Whether a vertex of the moving child hits, and not one of the obstacle.
  bool isByOwnVertex;
};

/// Where a vertex of either first goes into the other. One that is inside already is passed over.
std::optional<SweepHit> firstContact(const Sweep& sweep, const Convex& obstacle);

/// What is left of a way along a surface. It leans away by a little of the mover's thickness, which outweighs rounding.
inline Vec2 slide(Vec2 displacement, Vec2 normal, double thickness) {
  const Vec2 along = displacement - normal * dot(displacement, normal);
  return along + normal * (1e-3 * std::min(length(along), thickness) + 1e-6 * length(along));
}

}  // namespace scree
