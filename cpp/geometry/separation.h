#pragma once

#include "geometry/convex.h"

namespace scree {

/// Between round shapes, an edge still gives the normal for a vertex up to this many radians past its end.
constexpr float kEdgeOverrun = 0.015F;

/// The signed distance between two convex shapes, and its direction. Where they overlap, it is the minimum translation
/// that separates them.
struct Separation {
  /// Whose edge gives the normal. With `neither`, two vertices do.
  enum class Face : uint8_t { ofA, ofB, neither };

  /// Negative where they overlap.
  float distance;
  /// From a to b.
  Vec2f normal;
  Face face;
  /// The edge that gives the normal, or with `neither` each one's vertex.
  uint32_t onA;
  uint32_t onB;

  [[nodiscard]] Separation reversed() const {
    const Face other = face == Face::ofA ? Face::ofB : Face::ofA;
    return {distance, -normal, face == Face::neither ? face : other, onB, onA};
  }
};

/// Of a point from the hull of the vertices: the radius is left out.
Separation separationOfPoint(const Convex& a, Vec2f point);

/// Exact where they overlap or either has a radius. Otherwise it is a lower bound, as it may also be once the distance
/// is past `reach`. An edge of b gives the normal only if it beats those of a by the distance `bias`, so that the
/// choice does not flicker.
Separation separationOf(const Convex& a, const Convex& b, float reach, float bias = 0);

}  // namespace scree
