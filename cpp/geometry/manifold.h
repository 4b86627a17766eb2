#pragma once

#include <array>

#include "geometry/separation.h"

namespace scree {

/// Where two convex shapes touch, or are about to.
struct Manifold {
  struct Point {
    /// Midway between the two surfaces.
    Vec2f at;
    float separation;
  };

  /// From a to b.
  Vec2f normal;
  uint32_t count;
  /// The second lies to the left of the first, looking along the normal.
  std::array<Point, 2> points;

  [[nodiscard]] Manifold reversed() const { return {-normal, count, {points[count - 1], points[0]}}; }

  /// The middle of the points that overlap, or else the nearer point.
  [[nodiscard]] Point summary() const {
    if (count == 1) return points[0];
    const auto [first, second] = points;
    if (first.separation > 0 || second.separation > 0) return first.separation < second.separation ? first : second;
    return {(first.at + second.at) * 0.5F, std::min(first.separation, second.separation)};
  }
};

/// The separation's edge is the reference: the other shape's incident edge is clipped to its ends. There is always at
/// least one point, and a point's separation may be positive.
Manifold manifoldOf(const Convex& a, const Convex& b, const Separation& separation);

/// Against the half-plane beyond `limit` along `normal`.
Manifold manifoldWithWall(const Convex& a, Vec2f normal, float limit);

/// Whether two polygons touch only corner to corner, overlapping by less than the distance `slop` across the normal.
/// Such a ghost collision would trip a box that slides from one block of a floor onto the next.
bool isCornerGraze(const Convex& a, const Convex& b, const Manifold& manifold, float slop);

}  // namespace scree
