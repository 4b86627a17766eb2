#include "geometry/sweep.h"

namespace scree {

std::optional<SweepHit> firstContact(const Sweep& sweep, const Convex& obstacle) {
  const auto& [child, middle, scale, shift, displacement] = sweep;
  std::optional<SweepHit> first;
  const auto isFirst = [&](const std::optional<RayHit>& hit) {
    return hit && (!first || hit->fraction < first->where.fraction);
  };
  for (uint32_t i = 0; i < child.count; ++i) {
    if (!child.sticksOut(i)) continue;
    const Vec2 from = middle + shift + (widen(child.vertex(i)) - middle) * scale;
    const std::optional<RayHit> hit = castFromOutside(obstacle, {from, displacement, child.radius * scale});
    if (hit && isFirst(hit)) first = {*hit, true};
  }
  // The obstacle's vertices come the other way, in a frame in which the child has its own size.
  for (uint32_t i = 0; child.count > 1 && i < obstacle.count; ++i) {
    if (!obstacle.sticksOut(i)) continue;
    const Vec2 vertex = widen(obstacle.vertex(i));
    const Ray ray{middle + (vertex - (middle + shift)) / scale, -displacement / scale, obstacle.radius / scale};
    const std::optional<RayHit> hit = castFromOutside(child, ray);
    if (hit && isFirst(hit))
      first = {{hit->fraction, vertex - hit->normal * double{obstacle.radius}, -hit->normal}, false};
  }
  return first;
}

}  // namespace scree
