#include "geometry/cast.h"

namespace scree {
namespace {

/// Relative to `from`. Parts that share a vertex get the same numbers, so nothing slips between them.
Vec2 vertexFrom(const Convex& part, uint32_t i, Vec2 from) { return widen(part.vertex(i)) - from; }

bool isInHull(const Convex& part, Vec2 point, bool countsOutline) {
  if (part.count < 3) return false;
  bool hasArea = false;
  for (uint32_t i = 0; i < part.count; ++i) {
    const double side = cross(vertexFrom(part, i, point), vertexFrom(part, part.after(i), point));
    if (side < 0 || (side == 0 && !countsOutline && !part.isSeam(i))) return false;
    hasArea = hasArea || side > 0;
  }
  return hasArea;
}

/// From the point to the nearest place on the hull's edges.
Vec2 wayToEdges(const Convex& part, Vec2 point) {
  Vec2 best = vertexFrom(part, 0, point);
  for (uint32_t i = 0; i < part.count; ++i) {
    const Vec2 start = vertexFrom(part, i, point);
    const Vec2 edge = vertexFrom(part, part.after(i), point) - start;
    const double along = -dot(start, edge);
    const Vec2 way = along <= 0 ? start : start + edge * std::min(along / dot(edge, edge), 1.0);
    if (dot(way, way) < dot(best, best)) best = way;
  }
  return best;
}

/// Keeps the first of the places where the ray meets the hull grown by both radii.
class FirstHit {
 public:
  FirstHit(const Convex& part, const Ray& ray) : part_(part), ray_(ray), radius_(part.radius + ray.radius) {}

  void tryEdge(uint32_t i) {
    if (part_.isSeam(i)) return;
    const Vec2 normal = widen(part_.normal(i));
    const Vec2 start = vertexFrom(part_, i, ray_.from) + normal * radius_;
    const Vec2 end = vertexFrom(part_, part_.after(i), ray_.from) + normal * radius_;
    // Seen along a ray that enters, the edge goes from left to right.
    const double left = cross(ray_.way, start);
    const double right = cross(ray_.way, end);
    if (left >= 0 && right <= 0 && left > right) offer(cross(end, start) / (left - right), normal);
  }

  void tryVertex(uint32_t i) {
    if (!part_.sticksOut(i)) return;
    const Vec2 centre = vertexFrom(part_, i, ray_.from);
    const double squaredLength = dot(ray_.way, ray_.way);
    const double aside = cross(ray_.way, centre);
    const double room = radius_ * radius_ * squaredLength - aside * aside;
    if (room < 0) return;
    const double fraction = (dot(ray_.way, centre) - std::sqrt(room)) / squaredLength;
    const Vec2 outwards = radius_ > 0 ? leftOf(ray_.way) * -aside - ray_.way * std::sqrt(room) : -ray_.way;
    offer(fraction, outwards / length(outwards));
  }

  [[nodiscard]] const std::optional<RayHit>& hit() const { return hit_; }

 private:
  static constexpr double kRoundingShare = 1e-5;

  void offer(double fraction, Vec2 normal) {
    // A start on the surface can count as outside for distanceTo(), and as just inside here.
    if (fraction < 0 && dot(ray_.way, normal) < 0 && fraction * dot(ray_.way, normal) <= kRoundingShare * radius_)
      fraction = 0;
    const bool isOnRay = fraction >= 0 && fraction <= 1;
    if (!isOnRay || (hit_ && fraction >= hit_->fraction)) return;
    // Adding 0 turns a negative zero positive.
    hit_ = {fraction + 0.0, ray_.from + ray_.way * fraction - normal * ray_.radius, normal};
  }

  const Convex& part_;
  const Ray& ray_;
  double radius_;
  std::optional<RayHit> hit_;
};

std::optional<RayHit> hitAtStart(const Convex& part, const Ray& ray) {
  const auto buried = [&] {
    const double span = length(ray.way);
    return RayHit{0, ray.from, span > 0 ? -ray.way / span : Vec2{0, 1}, true};
  };
  if (isInHull(part, ray.from, false)) return buried();
  const double radius = part.radius + ray.radius;
  if (radius == 0) return std::nullopt;
  const Vec2 way = wayToEdges(part, ray.from);
  if (dot(way, way) >= radius * radius) return std::nullopt;
  const double distance = length(way);
  if (distance <= part.radius) return buried();
  const Vec2 normal = -way / distance;
  return RayHit{0, ray.from + way + normal * static_cast<double>(part.radius), normal};
}

}  // namespace

double distanceTo(const Convex& part, Vec2 point) {
  return isInHull(part, point, true) ? 0 : std::max(length(wayToEdges(part, point)) - part.radius, 0.0);
}

bool contains(const Convex& part, Vec2 point) {
  return part.count > 2 ? isInHull(part, point, true) : distanceTo(part, point) == 0;
}

std::optional<RayHit> cast(const Convex& part, const Ray& ray) {
  const std::optional<RayHit> atStart = hitAtStart(part, ray);
  return atStart ? atStart : castFromOutside(part, ray);
}

std::optional<RayHit> castFromOutside(const Convex& part, const Ray& ray) {
  FirstHit first(part, ray);
  for (uint32_t i = 0; part.count > 1 && i < part.count; ++i) first.tryEdge(i);
  if (part.count < 3 || ray.radius > 0) {
    for (uint32_t i = 0; i < part.count; ++i) first.tryVertex(i);
  }
  return first.hit();
}

RaySlabs::RaySlabs(const Ray& ray) {
  constexpr double kRoundingShare = 0x1p-20;
  constexpr double kLeast = 1e-28;
  const double extent = std::abs(ray.from.x) + std::abs(ray.from.y) + std::abs(ray.way.x) + std::abs(ray.way.y);
  const double radius = ray.radius + (extent + ray.radius) * kRoundingShare + kLeast;
  const auto axisOf = [&](double from, double way) {
    const double start = way >= 0 ? from : -from;
    return Axis{splat(static_cast<float>(way >= 0)) > 0, splat(static_cast<float>(start + radius)),
                splat(static_cast<float>(radius - start)),
                splat(static_cast<float>(1 / std::max(std::abs(way), kLeast)))};
  };
  x_ = axisOf(ray.from.x, ray.way.x);
  y_ = axisOf(ray.from.y, ray.way.y);
}

}  // namespace scree
