#include "geometry/seams.h"

namespace scree {
namespace {

using Face = Separation::Face;

/// Sine of an angle that rounding can account for.
constexpr float kRoundingSine = 1e-4F;
/// Cosine of 2 degrees. Of two edges that lie on each other, either may give the normal.
constexpr float kParallelCosine = 0.9994F;

bool isOnOutlineOfA(const Convex& a, const Separation& s) {
  if (a.corners == nullptr) return true;
  if (s.face == Face::ofA) return !a.isSeam(s.onA);

  const uint32_t vertex = s.face == Face::neither ? s.onA : a.support(s.normal, a.vertex(0)).index;
  const Corner& corner = a.corners[vertex];
  const Vec2f normal = unrotated(s.normal, a.turn);
  if (corner.isConvex && std::max(dot(normal, corner.back), dot(normal, corner.onward)) <= kRoundingSine) return true;

  const auto liesOn = [&](uint32_t edge) { return !a.isSeam(edge) && dot(a.normal(edge), s.normal) > kParallelCosine; };
  return s.face == Face::ofB && (liesOn(vertex) || liesOn(a.before(vertex)));
}

// In these, the normal points from the host to the guest.

std::optional<Manifold> againstOwnEdge(const Convex& host, const Convex& guest, Vec2f middle) {
  Separation best{-kInfinity, {}, Face::ofA, 0, 0};
  for (uint32_t edge = 0; guest.count > 1 && edge < host.count; ++edge) {
    const Vec2f normal = host.normal(edge);
    if (host.isSeam(edge) || dot(middle - host.vertex(edge), normal) <= 0) continue;
    const Convex::Pick deepest = guest.support(-normal, host.vertex(edge));
    const float gap = -deepest.value - guest.radius;
    // Past a convex end, the edge's line runs through the air.
    const auto isPast = [&](uint32_t end, Vec2f way) {
      return host.corners[end].isConvex && dot(guest.vertex(deepest.index) - host.vertex(end), way) > 0;
    };
    if (gap > best.gap && !isPast(edge, -leftOf(normal)) && !isPast(host.after(edge), leftOf(normal))) {
      best = {gap, normal, Face::ofA, edge, 0};
    }
  }
  return best.gap > -kInfinity ? std::optional(manifoldOf(host, guest, best)) : std::nullopt;
}

std::optional<Manifold> byNearestEdge(const Figure& figure, const Convex& guest, Vec2f middle) {
  // A form of its own, so that the caller's part stays good.
  const Form host(figure);
  float distance = kInfinity;
  Vec2f normal;
  const auto isNearEnough = [&](Box box) { return box.grown(distance).meets(Box::around(middle)); };
  host.forEachPart(
      isNearEnough,
      [&](uint32_t number) {
        const Convex part = host.part(number);
        for (uint32_t edge = 0; part.corners != nullptr && edge < part.count; ++edge) {
          if (part.isSeam(edge)) continue;
          const Vec2f tangent = leftOf(part.normal(edge));
          const Vec2f toStart = part.vertex(edge) - middle;
          const float along = -dot(toStart, tangent);
          const float clamped = std::clamp(along, 0.0F, part.edgeLength(edge));
          const Vec2f way = toStart + tangent * clamped;
          if (length(way) >= distance) continue;
          distance = length(way);
          normal = clamped == along || distance == 0 ? part.normal(edge) : way / distance;
        }
      },
      middle);
  if (distance == kInfinity) return std::nullopt;
  return Manifold{normal, 1, {{{middle, -(distance + guest.support(-normal, middle).value + guest.radius)}}}};
}

std::optional<Manifold> wayOutOf(const Form& host, const Convex& hostPart, const Convex& guest) {
  if (hostPart.corners == nullptr) return std::nullopt;
  const Vec2f middle = guest.middle();
  const bool isBuried = separationOfPoint(hostPart, middle).gap <= 0;
  return isBuried ? byNearestEdge(*host.figure(), guest, middle) : againstOwnEdge(hostPart, guest, middle);
}

}  // namespace

bool isOnOutlines(const Convex& a, const Convex& b, const Separation& separation) {
  return isOnOutlineOfA(a, separation) && isOnOutlineOfA(b, separation.reversed());
}

std::optional<Manifold> wayOut(const Form& a, const Convex& partA, const Form& b, const Convex& partB) {
  const std::optional<Manifold> outOfA = wayOutOf(a, partA, partB);
  const std::optional<Manifold> outOfB = wayOutOf(b, partB, partA);
  if (!outOfB || (outOfA && outOfA->summary().gap >= outOfB->summary().gap)) return outOfA;
  return outOfB->reversed();
}

}  // namespace scree
