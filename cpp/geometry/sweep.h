#pragma once

#include "geometry/cast.h"

namespace scree {

/// A convex shape that translates by `displacement`. It starts scaled about `middle`, and offset by `shift`.
struct Sweep {
  const Convex& convex;
  Vec2 middle;
  double scale;
  Vec2 shift;
  Vec2 displacement;
};

struct SweepHit {
  /// The normal points out of the obstacle.
  RayHit where;
  /// Whether a vertex of the moving shape hits, and not one of the obstacle.
  bool isByOwnVertex;
};

/// The time of impact: where a vertex of either shape first enters the other, as castFromOutside() finds it.
std::optional<SweepHit> firstContact(const Sweep& sweep, const Convex& obstacle);

/// Projects a displacement onto a surface. It leans away by a small share of the mover's thickness and of its own
/// length, so that rounding cannot take it back in.
inline Vec2 slide(Vec2 displacement, Vec2 normal, double thickness) {
  const Vec2 along = displacement - normal * dot(displacement, normal);
  return along + normal * (1e-3 * std::min(length(along), thickness) + 1e-6 * length(along));
}

}  // namespace scree
