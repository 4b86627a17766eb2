#include "terrain/ground.h"

#include <tuple>

#include "geometry/cast.h"

namespace scree {
namespace {

/// Rounding leaves a crack between rotated pieces that abut, so each is grown by a little less than epsilon.
bool covers(const ShapeView& shape, Vec2 point) {
  const float reach = 0.5F * epsilonAt(narrow(point)) + 0x1p-23F * shape.box().halfPerimeter();
  bool found = false;
  shape.forEachChildOverlapping(Box::around(narrow(point)).grown(reach), [&](uint32_t child) {
    found = found || distanceTo(shape.child(child), point) <= reach;
  });
  return found;
}

}  // namespace

void Ground::searchChildren(Vec2f point, float reach,
                            Callback<void(const Patch&, const Convex&, const Separation&)> visit) const {
  const Box around = Box::around(point).grown(reach + epsilonAt(point));
  scene_.trees[BodyTrees::terrain].search(around, [&](uint32_t index, Box /*box*/) {
    const ShapeView shape = shapeOf(index);
    shape.forEachChildOverlapping(around.grown(0x1p-21F * shape.box().halfPerimeter()), [&](uint32_t number) {
      const Convex child = shape.child(number);
      const Separation separation = separationFrom(child, point);
      visit({index, number, elevationOf(index).value_or(0), point, separation.distance}, child, separation);
    });
    return true;
  });
}

TerrainCache Ground::makeCache(Vec2f centre, float radius) const {
  TerrainCache cache;
  cache.centre = centre;
  cache.radius = radius;
  // Rounding is coarsest at the rim of the disc.
  const float epsilon = epsilonAt(centre) + epsilonAt({radius, radius});
  cache.epsilon = epsilon;
  searchChildren(centre, radius, [&](Patch patch, const Convex& /*child*/, const Separation& /*separation*/) {
    cache.epsilon = std::max(cache.epsilon, epsilon + 0x1p-21F * shapeOf(patch.index).box().halfPerimeter());
    // The nearest are kept, and the disc shrinks to leave out the edges of the rest.
    if (std::abs(patch.separation) < radius && cache.count < TerrainCache::kMaxPatches) {
      cache.patches[cache.count++] = patch;
      return;
    }
    for (Patch& kept : std::span(cache.patches.data(), cache.count)) {
      if (std::abs(kept.separation) > std::abs(patch.separation)) std::swap(kept, patch);
    }
    cache.radius = std::min(cache.radius, std::abs(patch.separation));
    if (patch.separation < 0 && patch.elevation > cache.coverElevation) cache.coverElevation = patch.elevation;
  });
  cache.radius -= 2 * cache.epsilon;
  return cache;
}

double Ground::elevationAt(Vec2 point, const TerrainCache& cache) const {
  std::optional<double> highest;
  if (cache.covers(narrow(point), 0)) {
    highest = cache.coverElevation;
    for (const Patch& patch : std::span(cache.patches.data(), cache.count)) {
      if (!(patch.elevation > highest)) continue;
      float separation = patch.separation;
      if (!patch.isClearOf(narrow(point), 2 * cache.epsilon))
        separation = separationFrom(shapeOf(patch.index).child(patch.child), narrow(point)).distance;
      if (separation < -cache.epsilon || (separation <= cache.epsilon && covers(shapeOf(patch.index), point)))
        highest = patch.elevation;
    }
  } else {
    scene_.trees[BodyTrees::terrain].search(Box::around(narrow(point)), [&](uint32_t index, Box /*box*/) {
      if (elevationOf(index) > highest && covers(shapeOf(index), point)) highest = elevationOf(index);
      return true;
    });
  }
  return highest.value_or(base);
}

void Ground::forEachChildNear(Vec2f point, float reach, TerrainCache& cache,
                              Callback<void(const Convex&, const Separation&)> visit) const {
  if (!cache.covers(point, reach)) {
    searchChildren(point, reach,
                   [&](const Patch& /*patch*/, const Convex& child, const Separation& s) { visit(child, s); });
    return;
  }
  for (Patch& patch : std::span(cache.patches.data(), cache.count)) {
    if (!patch.isClearOf(point, 2 * (reach + cache.epsilon))) {
      const ShapeView shape = shapeOf(patch.index);
      const Convex child = shape.child(patch.child);
      const Separation separation = separationFrom(child, point);
      patch.measuredAt = point;
      patch.separation = separation.distance;
      visit(child, separation);
    }
  }
}

// The disc grows past one edge after another, the nearest first. The elevations in it are that of the highest child
// that covers all of it, and those of the higher children whose edges it has passed.
float Ground::walkableRadius(Vec2f point, double step, const TerrainCache& cache) const {
  const std::span patches(cache.patches.data(), cache.count);
  std::array<float, TerrainCache::kMaxPatches> distances{};
  for (size_t i = 0; i < patches.size(); ++i)
    distances[i] = std::abs(patches[i].separation) - length(point - patches[i].measuredAt);
  float radius = cache.radius - length(point - cache.centre);
  for (const float reached : std::span(distances.data(), patches.size())) {
    if (reached >= radius) continue;
    const auto isPassed = [&](size_t i) { return distances[i] <= std::max(reached, 2 * cache.epsilon); };
    double cover = cache.coverElevation.value_or(-Bounds::kOpen);
    for (size_t i = 0; i < patches.size(); ++i) {
      if (!isPassed(i) && patches[i].separation < 0) cover = std::max(cover, patches[i].elevation);
    }
    double low = cover == -Bounds::kOpen ? base : cover;
    double high = low;
    for (size_t i = 0; i < patches.size(); ++i) {
      if (!isPassed(i) || patches[i].elevation <= cover) continue;
      low = std::min(low, patches[i].elevation);
      high = std::max(high, patches[i].elevation);
    }
    if (high != low && !(high - low <= step)) radius = reached;
  }
  return radius - 4 * cache.epsilon;
}

bool Ground::crossesNothing(Vec2f from, Vec2f to, const TerrainCache& cache) const {
  const auto staysOnItsSideOf = [&](const Patch& patch) {
    const bool knowsStart = patch.isClearOf(from, 2 * cache.epsilon);
    if (knowsStart && patch.isClearOf(to, 2 * cache.epsilon)) return true;
    // Outside, both ends must lie beyond one separating line. Inside a convex shape, so is all between two points.
    const Separation atEnd = separationFrom(shapeOf(patch.index).child(patch.child), to);
    if (atEnd.distance > 0) return atEnd.distance + std::min(dot(from - to, atEnd.normal), 0.0F) > cache.epsilon;
    return atEnd.distance < -cache.epsilon && knowsStart && patch.separation < 0;
  };
  return cache.covers(from, 0) && cache.covers(to, 0) &&
         std::ranges::all_of(std::span(cache.patches.data(), cache.count), staysOnItsSideOf);
}

Crossing Ground::grazedEdge(Vec2f from, Vec2f to) const {
  const Vec2 displacement = widen(to) - widen(from);
  auto best =
      std::tuple(kInfinity, 0.0, -displacement.x / length(displacement), -displacement.y / length(displacement));
  for (const double fraction : {0.0, 1.0}) {
    searchChildren(fraction == 0 ? from : to, 0, [&](const Patch& patch, const Convex& child, const Separation& s) {
      const Vec2 normal = widen(s.normal) * (dot(widen(s.normal), displacement) < 0 ? 1 : -1);
      if (s.face == Separation::Face::ofA && child.isSeam(s.onA)) return;
      best = std::min(best, std::tuple(std::abs(patch.separation), fraction, normal.x, normal.y));
    });
  }
  return {std::get<1>(best), {std::get<2>(best), std::get<3>(best)}};
}

std::optional<Crossing> Ground::nextCrossing(Vec2 from, Vec2 displacement, double after,
                                             const TerrainCache& cache) const {
  const double skipped = std::max(after, 0.0);
  std::optional<Crossing> first;
  float limit = 1;
  const auto offer = [&](const Crossing& next) {
    const auto order = [](const Crossing& c) { return std::tie(c.fraction, c.normal.x, c.normal.y); };
    if (next.fraction <= after || (first && order(*first) <= order(next))) return;
    first = next;
    limit = static_cast<float>(std::min(1.001 * (next.fraction - skipped) / (1 - skipped), 1.0));
  };
  const auto cross = [&](const Convex& child) {
    if (const auto in = castFromOutside(child, {from, displacement})) offer({in->fraction, in->normal});
    if (const auto out = castFromOutside(child, {from + displacement, -displacement}))
      offer({1 - out->fraction, -out->normal});
  };
  if (cache.covers(narrow(from), 0) && cache.covers(narrow(from + displacement), 0)) {
    for (const Patch& patch : std::span(cache.patches.data(), cache.count)) {
      const bool isClear = patch.isClearOf(narrow(from), 2 * cache.epsilon) &&
                           patch.isClearOf(narrow(from + displacement), 2 * cache.epsilon);
      if (!isClear) cross(shapeOf(patch.index).child(patch.child));
    }
    return first;
  }

  const RaySlabs slabs({from + displacement * skipped, displacement * (1 - skipped)});
  scene_.trees[BodyTrees::terrain].searchInOrder(
      [&](const Boxes4& boxes) { return slabs.entries(boxes); }, limit,
      [&](uint32_t index) {
        const ShapeView shape = shapeOf(index);
        shape.forEachChild([&](Box box) { return shape.isConvex() || slabs.entry(box) <= limit; },
                           [&](uint32_t number) { cross(shape.child(number)); }, narrow(from));
      });
  return first;
}

}  // namespace scree
