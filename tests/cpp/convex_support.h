// Random convex shapes, and the geometry that they are checked against: in doubles, by way of the Minkowski difference,
// and with none of the code under test.
#pragma once

#include <algorithm>
#include <iomanip>
#include <numbers>
#include <optional>
#include <ostream>
#include <vector>

#include "geometry/convex.h"
#include "support.h"

namespace scree::testing {

/// Anticlockwise vertices, grown by a radius. They are rounded to floats, so that both sides see the same shape.
class TestConvex {
 public:
  explicit TestConvex(std::vector<Vec2> points, double grownBy = 0)
      : vertices(std::move(points)), radius(static_cast<float>(grownBy)), edges_(blocksFor(count())) {
    for (Vec2& vertex : vertices) vertex = widen(narrow(vertex));
    for (uint32_t place = 0; place < kLanes * edges_.size(); ++place) {
      const uint32_t i = std::min(place, count() - 1);
      const Vec2 edge = vertices[(i + 1) % count()] - vertices[i];
      const Vec2f normal = count() > 1 ? narrow(-leftOf(edge) / length(edge)) : Vec2f{0, 1};
      Edges4& block = edges_[place / kLanes];
      setLane(block.x, place % kLanes, narrow(vertices[i]).x);
      setLane(block.y, place % kLanes, narrow(vertices[i]).y);
      setLane(block.normalX, place % kLanes, normal.x);
      setLane(block.normalY, place % kLanes, normal.y);
      setLane(block.length, place % kLanes, static_cast<float>(length(edge)));
    }
  }

  [[nodiscard]] uint32_t count() const { return static_cast<uint32_t>(vertices.size()); }
  [[nodiscard]] Convex convex() const { return {edges_.data(), count(), static_cast<float>(radius)}; }

  /// How far it reaches along a unit vector.
  [[nodiscard]] double extent(Vec2 direction) const {
    double farthest = -Bounds::kOpen;
    for (const Vec2 vertex : vertices) farthest = std::max(farthest, dot(vertex, direction));
    return farthest + radius;
  }

  friend std::ostream& operator<<(std::ostream& out, const TestConvex& shape) {
    out << std::setprecision(9) << "{{";
    for (const Vec2 vertex : shape.vertices) out << '{' << vertex.x << ", " << vertex.y << "}, ";
    return out << "}, " << shape.radius << "} ";
  }

  std::vector<Vec2> vertices;
  double radius;

 private:
  std::vector<Edges4> edges_;
};

inline Vec2 unitAt(double angle) { return {std::cos(angle), std::sin(angle)}; }

enum class ConvexKind : uint8_t { circle, capsule, box, triangle, polygon };
constexpr uint32_t kConvexKinds = 5;

/// A seeded frame, with a scale from 0.001 to 1,000, any angle, and an origin some sizes away from the world's.
class Placement {
 public:
  explicit Placement(uint32_t seed)
      : random(seed),
        scale(std::pow(10.0, random.between(-3, 3))),
        tolerance(1e-5 * scale),
        rotation_(seed % 7 == 0 ? Vec2{1, 0} : anyDirection()),
        origin_(anyDirection() * (scale * 5)) {}

  [[nodiscard]] Vec2 direction(Vec2 local) const { return rotated(local, rotation_); }
  [[nodiscard]] Vec2 point(Vec2 local) const { return origin_ + direction(local) * scale; }
  [[nodiscard]] TestConvex shape(std::vector<Vec2> local, double radius = 0) const {
    for (Vec2& vertex : local) vertex = point(vertex);
    return TestConvex(std::move(local), radius * scale);
  }
  [[nodiscard]] TestConvex box(Vec2 low, Vec2 high) const {
    return shape({low, {high.x, low.y}, high, {low.x, high.y}});
  }

  Vec2 anyDirection() { return unitAt(random.between(0, 2 * std::numbers::pi)); }
  /// In the frame.
  Vec2 anyOffset(double nearest, double farthest) {
    const double distance = random.between(nearest, farthest);
    return anyDirection() * distance;
  }

  /// Around `centre` in the frame, at any angle, and reaching at most 1.5 from it.
  TestConvex anyShape(uint32_t kind, Vec2 centre) {
    const Vec2 half{random.between(0.3, 1), random.between(0.1, 0.5)};
    std::vector<Vec2> local;
    double radius = 0;
    switch (static_cast<ConvexKind>(kind % kConvexKinds)) {
      case ConvexKind::circle: return shape({centre}, half.x);
      case ConvexKind::capsule:
        local = {{-half.x, 0}, {half.x, 0}};
        radius = half.y;
        break;
      case ConvexKind::box: local = {-half, {half.x, -half.y}, half, {-half.x, half.y}}; break;
      case ConvexKind::triangle: local = onEllipse(3, half); break;
      case ConvexKind::polygon: local = onEllipse(5 + random.below(9), half); break;
    }
    const Vec2 rotation = anyDirection();
    for (Vec2& vertex : local) vertex = centre + rotated(vertex, rotation);
    return shape(std::move(local), radius);
  }

  Random random;
  double scale;
  /// A length: about ten units in the last place of a float coordinate.
  double tolerance;

 private:
  std::vector<Vec2> onEllipse(uint32_t count, Vec2 half) {
    std::vector<Vec2> points;
    for (uint32_t i = 0; i < count; ++i) {
      const Vec2 unit = unitAt(2 * std::numbers::pi * (i + double{random.between(0, 0.4)}) / count);
      points.push_back({unit.x * half.x, unit.y * half.y});
    }
    return points;
  }

  Vec2 rotation_;
  Vec2 origin_;
};

/// Two shapes that overlap about half of the time. Consecutive seeds go through every pairing of kinds.
struct ConvexPair {
  explicit ConvexPair(uint32_t seed)
      : place(seed), a(place.anyShape(seed, {})), b(place.anyShape(seed / kConvexKinds, place.anyOffset(0, 2))) {}

  friend std::ostream& operator<<(std::ostream& out, const ConvexPair& pair) { return out << pair.a << pair.b; }

  Placement place;
  TestConvex a, b;
};

/// The convex hull of some points, grown by a radius.
class ExactHull {
 public:
  /// Andrew's monotone chain.
  ExactHull(std::vector<Vec2> points, double radius) : radius_(radius) {
    std::ranges::sort(points, {}, [](Vec2 p) { return std::pair(p.x, p.y); });
    for (int half = 0; half < 2; ++half) {
      const size_t start = hull_.size();
      for (const Vec2 p : points) {
        while (hull_.size() >= start + 2 && cross(hull_.back() - hull_[hull_.size() - 2], p - hull_.back()) <= 0)
          hull_.pop_back();
        hull_.push_back(p);
      }
      if (hull_.size() > 1) hull_.pop_back();
      std::ranges::reverse(points);
    }
  }
  explicit ExactHull(const TestConvex& shape) : ExactHull(shape.vertices, shape.radius) {}

  /// The displacements of b at which it overlaps a.
  static ExactHull difference(const TestConvex& a, const TestConvex& b) {
    std::vector<Vec2> points;
    for (const Vec2 p : a.vertices) {
      for (const Vec2 q : b.vertices) points.push_back(p - q);
    }
    return {points, a.radius + b.radius};
  }

  /// From the surface; negative inside.
  [[nodiscard]] double distance(Vec2 point) const {
    double nearest = Bounds::kOpen;
    bool isInside = hull_.size() > 2;
    for (size_t i = 0; i < hull_.size(); ++i) {
      const Vec2 edge = hull_[(i + 1) % hull_.size()] - hull_[i];
      const Vec2 offset = point - hull_[i];
      const double along = edge == Vec2{} ? 0 : std::clamp(dot(offset, edge) / dot(edge, edge), 0.0, 1.0);
      nearest = std::min(nearest, length(offset - edge * along));
      isInside = isInside && cross(edge, offset) > 0;
    }
    return (isInside ? -nearest : nearest) - radius_;
  }

  /// The first fraction of a path at which the distance is at most `level`. The distance is convex along a line, so a
  /// ternary search finds its minimum, and bisection the crossing before that.
  [[nodiscard]] std::optional<double> firstWithin(double level, Vec2 from, Vec2 displacement) const {
    const auto at = [&](double fraction) { return distance(from + displacement * fraction); };
    double low = 0;
    double high = 1;
    while (at(high) > level) {
      if (high - low < 1e-10) return std::nullopt;
      const double third = (high - low) / 3;
      if (at(low + third) < at(high - third)) {
        high -= third;
      } else {
        low += third;
      }
    }
    for (low = 0; high - low > 1e-12;) (at((low + high) / 2) > level ? low : high) = (low + high) / 2;
    return high;
  }

 private:
  std::vector<Vec2> hull_;
  double radius_;
};

/// The distance between two shapes, or minus the shortest translation that separates them.
inline double exactSeparation(const TestConvex& a, const TestConvex& b) {
  return ExactHull::difference(a, b).distance({});
}

/// Between their shadows on an axis that points from a to b.
inline double separationAlong(const TestConvex& a, const TestConvex& b, Vec2 axis) {
  return -b.extent(-axis) - a.extent(axis);
}

}  // namespace scree::testing
