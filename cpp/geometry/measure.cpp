#include "geometry/measure.h"

#include <algorithm>

namespace scree {
namespace {

constexpr double kPi = std::numbers::pi;

/// Area, its centre, and its second moment about that centre.
struct Moments {
  double area = 0;
  Vec2 centre;
  double second = 0;

  /// By the parallel axis theorem, about the new common centre.
  void add(const Moments& other) {
    const double total = area + other.area;
    if (!(total > 0)) return;
    const double share = other.area / total;
    const Vec2 between = other.centre - centre;
    second += other.second + area * share * dot(between, between);
    centre = centre + between * share;
    area = total;
  }
};

/// A rectangle, and two half discs whose own centres lie 4 r / (3 pi) beyond its ends.
Moments capsuleMoments(Vec2 from, Vec2 axis, double radius) {
  const double span = length(axis);
  const double rectangle = 2 * radius * span;
  const double disc = kPi * radius * radius;
  const double ends = radius * radius / 2 + span * span / 4 + span * 4 * radius / (3 * kPi);
  return {rectangle + disc, from + axis * 0.5, rectangle * (span * span + 4 * radius * radius) / 12 + disc * ends};
}

/// A fan of triangles. About its centroid, a triangle's second moment is its area times the sum of its squared
/// sides, over 36.
Moments polygonMoments(const Piece& piece) {
  Moments sum;
  Vec2 near = piece.edge(0);
  for (uint32_t i = 1; i + 1 < piece.count(); ++i) {
    const Vec2 side = piece.edge(i);
    const Vec2 far = near + side;
    const double area = std::max(cross(near, side) / 2, 0.0);
    sum.add({area, (near + far) / 3, area * (dot(near, near) + dot(side, side) + dot(far, far)) / 36});
    near = far;
  }
  sum.centre = sum.centre + piece.vertex(0);
  return sum;
}

}  // namespace

Measure measure(ShapeList shapes) {
  if (isRound(shapes)) return measureCircle(Shape::take(shapes).first);
  Measure result;
  Moments sum;
  double perimeter = 0;
  forEachPiece(shapes, [&](const Piece& piece) {
    const bool isPolygon = piece.count() > 2;
    sum.add(isPolygon ? polygonMoments(piece) : capsuleMoments(piece.vertex(0), piece.edge(0), piece.radius()));
    result.hasLine = result.hasLine || (!isPolygon && piece.radius() == 0);
    perimeter += 2 * kPi * piece.radius();
    for (uint32_t i = 0; i < piece.count(); ++i) perimeter += piece.isSeam(i) ? 0 : length(piece.edge(i));
  });
  result.area = sum.area;
  result.centroid = sum.centre;
  result.inertiaPerMass = sum.area > 0 ? sum.second / sum.area : 0;
  result.thickness = 2 * sum.area / perimeter;

  forEachPiece(shapes, [&](const Piece& piece) {
    for (uint32_t i = 0; i < piece.count(); ++i) {
      const Vec2 vertex = piece.vertex(i);
      result.radiusAboutOrigin = std::max(result.radiusAboutOrigin, length(vertex) + piece.radius());
      result.radiusAboutCentroid = std::max(result.radiusAboutCentroid, length(vertex - sum.centre) + piece.radius());
    }
  });
  // Far from the origin a tiny shape's vertices can round to one point.
  result.radiusAboutCentroid = std::max(result.radiusAboutCentroid, result.thickness);
  return result;
}

}  // namespace scree
