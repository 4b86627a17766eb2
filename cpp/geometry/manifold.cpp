#include "geometry/manifold.h"

namespace scree {
namespace {

using Face = Separation::Face;

/// Between the reference and incident normals. It keeps clipping finite where the two edges are perpendicular.
constexpr float kMinCosine = 1e-6F;
/// Of a quarter of a degree.
constexpr float kFlushCosine = 0.99999F;

/// The point midway between the surfaces, given a point of `incident`'s hull. The normal points towards `incident`.
Manifold::Point contactPointOf(const Convex& incident, Vec2f onHull, Vec2f normal, float separation) {
  return {onHull - normal * (incident.radius + 0.5F * separation), separation};
}

[[gnu::always_inline]] inline Manifold clip(const Convex& reference, uint32_t edge, const Convex& incident,
                                            float separation) {
  const Vec2f normal = reference.normal(edge);
  if (incident.count == 1) return {normal, 1, {contactPointOf(incident, incident.vertex(0), normal, separation)}};

  // The two edges run in opposite directions, so the incident one ends where the reference starts. Everything is
  // measured between near points, because either edge may be a floor whose ends are very far away.
  const Vec2f tangent = leftOf(normal);
  const Vec2f start = reference.vertex(edge);
  const Vec2f end = reference.vertex(reference.after(edge));
  const uint32_t incidentEdge = incident.edgeFacing(normal);
  const Vec2f low = incident.vertex(incident.after(incidentEdge));
  const Vec2f high = incident.vertex(incidentEdge);
  if (dot(high - start, tangent) < 0 || dot(low - end, tangent) > 0) [[unlikely]] {
    return {normal, 1, {contactPointOf(incident, dot(low - high, normal) < 0 ? low : high, normal, separation)}};
  }

  const float radii = reference.radius + incident.radius;
  const Vec2f incidentNormal = incident.normal(incidentEdge);
  const auto pointFrom = [&](Vec2f vertex, Vec2f limit, bool isBeyond) {
    if (!isBeyond) return contactPointOf(incident, vertex, normal, dot(vertex - limit, normal) - radii);
    const float height = dot(vertex - limit, incidentNormal) / std::min(dot(normal, incidentNormal), -kMinCosine);
    return contactPointOf(incident, limit + normal * height, normal, height - radii);
  };
  // A vertex that gave the separation must not be clipped: on a steep edge, the clipped point is far higher.
  const bool isTilted = dot(normal, incidentNormal) > -kFlushCosine;
  const float overrun = radii > 0 && isTilted ? kEdgeOverrun * std::max(separation + radii, 0.0F) : 0;
  return {normal,
          2,
          {pointFrom(low, start, dot(low - start, tangent) < -overrun),
           pointFrom(high, end, dot(high - end, tangent) > overrun)}};
}

}  // namespace

Manifold manifoldOf(const Convex& a, const Convex& b, const Separation& s) {
  if (s.face == Face::neither) return {s.normal, 1, {contactPointOf(b, b.vertex(s.onB), s.normal, s.distance)}};
  const bool isOfA = s.face == Face::ofA;
  const Manifold manifold = clip(isOfA ? a : b, isOfA ? s.onA : s.onB, isOfA ? b : a, s.distance);
  return isOfA ? manifold : manifold.reversed();
}

Manifold manifoldWithWall(const Convex& a, Vec2f normal, float limit) {
  const auto pointAt = [&](uint32_t vertex) {
    return contactPointOf(a, a.vertex(vertex), -normal, (limit - dot(a.vertex(vertex), normal)) - a.radius);
  };
  if (a.count == 1) return {normal, 1, {pointAt(0)}};
  const uint32_t edge = a.edgeFacing(-normal);
  return {normal, 2, {pointAt(edge), pointAt(a.after(edge))}};
}

bool isCornerGraze(const Convex& a, const Convex& b, const Manifold& manifold, float slop) {
  const Vec2f across = leftOf(manifold.normal);
  const Vec2f from = manifold.points[0].at;
  if (a.radius + b.radius > 0 || dot(manifold.points[manifold.count - 1].at - from, across) > slop) return false;
  const auto overlapAlong = [&](Vec2f direction) {
    return a.support(direction, from).value + b.support(-direction, from).value;
  };
  return std::min(overlapAlong(across), overlapAlong(-across)) < slop;
}

}  // namespace scree
