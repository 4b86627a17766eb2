#include "geometry/sweep.h"

namespace scree {

std::optional<SweepHit> firstContact(const Sweep& sweep, const Convex& obstacle) {
  const auto& [convex, middle, scale, shift, displacement] = sweep;
  std::optional<SweepHit> first;
  const auto isFirst = [&](const std::optional<RayHit>& hit) {
    return hit && (!first || hit->fraction < first->where.fraction);
  };
  for (uint32_t i = 0; i < convex.count; ++i) {
    if (!convex.isConvexCorner(i)) continue;
    const Vec2 from = middle + shift + (widen(convex.vertex(i)) - middle) * scale;
    const std::optional<RayHit> hit = castFromOutside(obstacle, {from, displacement, convex.radius * scale});
    if (hit && isFirst(hit)) first = {*hit, true};
  }
  // The obstacle's vertices are cast backwards, in a frame in which the moving shape is unscaled.
  for (uint32_t i = 0; convex.count > 1 && i < obstacle.count; ++i) {
    if (!obstacle.isConvexCorner(i)) continue;
    const Vec2 vertex = widen(obstacle.vertex(i));
    const Ray ray{middle + (vertex - (middle + shift)) / scale, -displacement / scale, obstacle.radius / scale};
    const std::optional<RayHit> hit = castFromOutside(convex, ray);
    if (hit && isFirst(hit))
      first = {{hit->fraction, vertex - hit->normal * double{obstacle.radius}, -hit->normal}, false};
  }
  return first;
}

}  // namespace scree
