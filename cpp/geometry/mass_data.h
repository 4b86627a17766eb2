#pragma once

#include <numbers>

#include "geometry/shape.h"

namespace scree {

/// Of a body's shapes together, in its frame. Where they overlap, both count.
struct MassData {
  double area = 0;
  Vec2 centroid;
  /// About the centroid.
  double inertiaPerMass = 0;
  double radiusAboutOrigin = 0;
  double radiusAboutCentroid = 0;
  /// Twice the area over the perimeter: the radius of the largest circle inside a disc, a square or a triangle.
  /// Tolerances are shares of it.
  double thickness = 0;
  /// Lines and tiles suit only a static body, and may have no area.
  bool hasLine = false;
  bool hasTiles = false;

  [[nodiscard]] bool isMassless() const { return (hasLine || hasTiles) && area == 0; }
};

inline MassData circleMassData(double radius) {
  return {std::numbers::pi * radius * radius, {}, 0.5 * radius * radius, radius, radius, radius};
}

MassData computeMassData(ShapeList shapes);

}  // namespace scree
