#include "geometry/cast.h"

namespace scree {
namespace {

/// Relative to `from`. Parts that share a vertex get the same numbers, so nothing slips between them.
Vec2 vertexFrom(const Convex& child, uint32_t i, Vec2 from) { return widen(child.vertex(i)) - from; }

bool isInHull(const Convex& child, Vec2 point, bool countsOutline) {
  if (child.count < 3) return false;
  bool hasArea = false;
  for (uint32_t i = 0; i < child.count; ++i) {
    const double side = cross(vertexFrom(child, i, point), vertexFrom(child, child.after(i), point));
    if (side < 0 || (side == 0 && !countsOutline && !child.isSeam(i))) return false;
    hasArea = hasArea || side > 0;
  }
  return hasArea;
}

/// From the point to the nearest place on the hull's edges.
Vec2 offsetToEdges(const Convex& child, Vec2 point) {
  Vec2 best = vertexFrom(child, 0, point);
  for (uint32_t i = 0; i < child.count; ++i) {
    const Vec2 start = vertexFrom(child, i, point);
    const Vec2 edge = vertexFrom(child, child.after(i), point) - start;
    const double along = -dot(start, edge);
    const Vec2 displacement = along <= 0 ? start : start + edge * std::min(along / dot(edge, edge), 1.0);
    if (dot(displacement, displacement) < dot(best, best)) best = displacement;
  }
  return best;
}

/// Keeps the first of the places where the ray meets the hull grown by both radii.
class FirstHit {
 public:
  FirstHit(const Convex& child, const Ray& ray) : child_(child), ray_(ray), radius_(child.radius + ray.radius) {}

  void tryEdge(uint32_t i) {
    if (child_.isSeam(i)) return;
    const Vec2 normal = widen(child_.normal(i));
    const Vec2 start = vertexFrom(child_, i, ray_.from) + normal * radius_;
    const Vec2 end = vertexFrom(child_, child_.after(i), ray_.from) + normal * radius_;
    // Seen along a ray that enters, the edge goes from left to right.
    const double left = cross(ray_.displacement, start);
    const double right = cross(ray_.displacement, end);
    if (left >= 0 && right <= 0 && left > right) offer(cross(end, start) / (left - right), normal);
  }

  void tryVertex(uint32_t i) {
    if (!child_.sticksOut(i)) return;
    const Vec2 centre = vertexFrom(child_, i, ray_.from);
    const double squaredLength = dot(ray_.displacement, ray_.displacement);
    const double aside = cross(ray_.displacement, centre);
    const double room = radius_ * radius_ * squaredLength - aside * aside;
    if (room < 0) return;
    const double fraction = (dot(ray_.displacement, centre) - std::sqrt(room)) / squaredLength;
    const Vec2 outwards =
        radius_ > 0 ? leftOf(ray_.displacement) * -aside - ray_.displacement * std::sqrt(room) : -ray_.displacement;
    offer(fraction, outwards / length(outwards));
  }

  [[nodiscard]] const std::optional<RayHit>& hit() const { return hit_; }

 private:
  static constexpr double kRoundingShare = 1e-5;

  void offer(double fraction, Vec2 normal) {
    // A start on the surface can count as outside for distanceTo(), and as just inside here.
    if (fraction < 0 && dot(ray_.displacement, normal) < 0 &&
        fraction * dot(ray_.displacement, normal) <= kRoundingShare * radius_)
      fraction = 0;
    const bool isOnRay = fraction >= 0 && fraction <= 1;
    if (!isOnRay || (hit_ && fraction >= hit_->fraction)) return;
    // Adding 0 turns a negative zero positive.
    hit_ = {fraction + 0.0, ray_.from + ray_.displacement * fraction - normal * ray_.radius, normal};
  }

  const Convex& child_;
  const Ray& ray_;
  double radius_;
  std::optional<RayHit> hit_;
};

std::optional<RayHit> hitAtStart(const Convex& child, const Ray& ray) {
  const auto buried = [&] {
    const double span = length(ray.displacement);
    return RayHit{0, ray.from, span > 0 ? -ray.displacement / span : Vec2{0, 1}, true};
  };
  if (isInHull(child, ray.from, false)) return buried();
  const double radius = child.radius + ray.radius;
  if (radius == 0) return std::nullopt;
  const Vec2 displacement = offsetToEdges(child, ray.from);
  if (dot(displacement, displacement) >= radius * radius) return std::nullopt;
  const double distance = length(displacement);
  if (distance <= child.radius) return buried();
  const Vec2 normal = -displacement / distance;
  return RayHit{0, ray.from + displacement + normal * static_cast<double>(child.radius), normal};
}

}  // namespace

double distanceTo(const Convex& child, Vec2 point) {
  return isInHull(child, point, true) ? 0 : std::max(length(offsetToEdges(child, point)) - child.radius, 0.0);
}

bool contains(const Convex& child, Vec2 point) {
  return child.count > 2 ? isInHull(child, point, true) : distanceTo(child, point) == 0;
}

std::optional<RayHit> cast(const Convex& child, const Ray& ray) {
  const std::optional<RayHit> atStart = hitAtStart(child, ray);
  return atStart ? atStart : castFromOutside(child, ray);
}

std::optional<RayHit> castFromOutside(const Convex& child, const Ray& ray) {
  FirstHit first(child, ray);
  for (uint32_t i = 0; child.count > 1 && i < child.count; ++i) first.tryEdge(i);
  if (child.count < 3 || ray.radius > 0) {
    for (uint32_t i = 0; i < child.count; ++i) first.tryVertex(i);
  }
  return first.hit();
}

RaySlabs::RaySlabs(const Ray& ray) {
  constexpr double kRoundingShare = 0x1p-20;
  constexpr double kLeast = 1e-28;
  const double extent =
      std::abs(ray.from.x) + std::abs(ray.from.y) + std::abs(ray.displacement.x) + std::abs(ray.displacement.y);
  const double radius = ray.radius + (extent + ray.radius) * kRoundingShare + kLeast;
  const auto axisOf = [&](double from, double displacement) {
    const double start = displacement >= 0 ? from : -from;
    return Axis{splat(static_cast<float>(displacement >= 0)) > 0, splat(static_cast<float>(start + radius)),
                splat(static_cast<float>(radius - start)),
                splat(static_cast<float>(1 / std::max(std::abs(displacement), kLeast)))};
  };
  x_ = axisOf(ray.from.x, ray.displacement.x);
  y_ = axisOf(ray.from.y, ray.displacement.y);
}

}  // namespace scree
