#include "geometry/manifold.h"

namespace scree {
namespace {

using Face = Separation::Face;

/// For a point of `incident`'s hull. The normal points towards `incident`.
Manifold::Point pointBelow(const Convex& incident, Vec2f onHull, Vec2f normal, float gap) {
  return {onHull - normal * (incident.radius + 0.5F * gap), gap};
}

Manifold reversed(const Manifold& m) { return {-m.normal, m.count, {m.points[m.count - 1], m.points[0]}}; }

[[gnu::always_inline]] inline Manifold clip(const Convex& reference, uint32_t edge, const Convex& incident, float gap) {
  const Vec2f normal = reference.normal(edge);
  if (incident.count == 1) return {normal, 1, {pointBelow(incident, incident.vertex(0), normal, gap)}};

  // The two edges run opposite ways, so the incident one ends where the reference starts.
  const Vec2f start = reference.vertex(edge);
  const uint32_t facing = incident.edgeFacing(normal);
  const Vec2f low = incident.vertex(incident.after(facing)) - start;
  const Vec2f high = incident.vertex(facing) - start;
  const float lowAlong = dot(low, leftOf(normal));
  const float highAlong = dot(high, leftOf(normal));
  const float span = reference.edgeLength(edge);
  if (highAlong < 0 || lowAlong > span) [[unlikely]] {
    const Vec2f deepest = dot(low, normal) < dot(high, normal) ? low : high;
    return {normal, 1, {pointBelow(incident, start + deepest, normal, gap)}};
  }

  const auto pointAt = [&](Vec2f offset) {
    return pointBelow(incident, start + offset, normal, dot(offset, normal) - (reference.radius + incident.radius));
  };
  const auto crossing = [&](float along) { return low + (high - low) * ((along - lowAlong) / (highAlong - lowAlong)); };
  return {normal, 2, {pointAt(lowAlong < 0 ? crossing(0) : low), pointAt(highAlong > span ? crossing(span) : high)}};
}

}  // namespace

Manifold manifoldOf(const Convex& a, const Convex& b, const Separation& s) {
  if (s.face == Face::neither) return {s.normal, 1, {pointBelow(b, b.vertex(s.onB), s.normal, s.gap)}};
  const bool isOfA = s.face == Face::ofA;
  const Manifold manifold = clip(isOfA ? a : b, isOfA ? s.onA : s.onB, isOfA ? b : a, s.gap);
  return isOfA ? manifold : reversed(manifold);
}

Manifold manifoldWithWall(const Convex& a, Vec2f normal, float limit) {
  const auto pointAt = [&](uint32_t vertex) {
    return pointBelow(a, a.vertex(vertex), -normal, (limit - dot(a.vertex(vertex), normal)) - a.radius);
  };
  if (a.count == 1) return {normal, 1, {pointAt(0)}};
  const uint32_t edge = a.edgeFacing(-normal);
  return {normal, 2, {pointAt(edge), pointAt(a.after(edge))}};
}

bool onlyGraze(const Convex& a, const Convex& b, const Manifold& manifold, float slop) {
  const Vec2f across = leftOf(manifold.normal);
  const Vec2f from = manifold.points[0].at;
  if (a.radius + b.radius > 0 || dot(manifold.points[manifold.count - 1].at - from, across) > slop) return false;
  const auto overlapAlong = [&](Vec2f way) { return a.support(way, from).value + b.support(-way, from).value; };
  return std::min(overlapAlong(across), overlapAlong(-across)) < slop;
}

}  // namespace scree
