#pragma once

#include "collision/scene.h"
#include "geometry/separation.h"

namespace scree {

/// The width of the crack that rounding can leave between two pieces that abut near the point: 4 float epsilons.
inline float epsilonAt(Vec2f point) { return 0x1p-21F * (std::abs(point.x) + std::abs(point.y)); }

inline bool isWithin(Vec2f offset, float radius) { return radius > 0 && dot(offset, offset) < radius * radius; }

/// A convex child of a terrain body, which `index` names.
struct Patch {
  uint32_t index;
  uint32_t child;
  double elevation;
  /// The last point that was measured, and its distance from the child: negative inside.
  Vec2f measuredAt;
  float separation;

  /// Whether everything within `margin` of the point is on the same side of the outline as `measuredAt`.
  [[nodiscard]] bool isClearOf(Vec2f point, float margin) const {
    return isWithin(point - measuredAt, std::abs(separation) - margin);
  }
};

/// The ground within a disc: the few children whose edges run through it, and the highest elevation of those that cover
/// all of it. It only saves searches, and changes no answer.
struct TerrainCache {
  static constexpr uint32_t kMaxPatches = 4;

  Vec2f centre;
  float radius = 0;
  /// Within this of an edge, floats cannot tell the side.
  float epsilon = 0;
  std::optional<double> coverElevation;
  uint32_t count = 0;
  std::array<Patch, kMaxPatches> patches{};

  [[nodiscard]] bool covers(Vec2f point, float margin) const { return isWithin(point - centre, radius - margin); }
};

/// Where a path crosses an edge, as a share of its length. The normal points against the path.
struct Crossing {
  double fraction;
  Vec2 normal;
};

/// Questions about the height of the ground. The tree of terrain must be up to date. Each takes a TerrainCache, which
/// it uses if that covers what is asked.
class Ground {
 public:
  explicit Ground(Scene& scene) : scene_(scene) {}

  /// The elevation where there is no terrain.
  double base = 0;

  [[nodiscard]] TerrainCache makeCache(Vec2f centre, float radius) const;
  [[nodiscard]] double elevationAt(Vec2 point, const TerrainCache& cache = {}) const;
  /// The path's first crossing past the fraction `after`.
  [[nodiscard]] std::optional<Crossing> nextCrossing(Vec2 from, Vec2 displacement, double after,
                                                     const TerrainCache& cache) const;

  /// For a path that crosses no edge, but begins or ends within rounding of one: the nearer of those two ends.
  [[nodiscard]] Crossing grazedEdge(Vec2f from, Vec2f to) const;

  /// Visits at least the children that have an edge within `reach`, with the point's separation from each.
  void forEachChildNear(Vec2f point, float reach, TerrainCache& cache,
                        Callback<void(const Convex&, const Separation&)> visit) const;
  /// A radius within which no two elevations differ by more than `step`, as far as the cache knows without measuring.
  [[nodiscard]] float walkableRadius(Vec2f point, double step, const TerrainCache& cache) const;
  /// A quick proof that a path crosses no edge.
  [[nodiscard]] bool crossesNothing(Vec2f from, Vec2f to, const TerrainCache& cache) const;

 private:
  [[nodiscard]] ShapeView shapeOf(uint32_t index) const { return scene_.bodies.shapeIn(scene_.bodies.slotOf[index]); }
  [[nodiscard]] const std::optional<double>& elevationOf(uint32_t index) const {
    return scene_.bodies.optionsOf(index).elevation;
  }
  static Separation separationFrom(const Convex& child, Vec2f point) {
    Separation separation = separationOfPoint(child, point);
    separation.distance -= child.radius;
    return separation;
  }
  void searchChildren(Vec2f point, float reach,
                      Callback<void(const Patch&, const Convex&, const Separation&)> visit) const;

  Scene& scene_;
};

}  // namespace scree
