#include "continuous/impact.h"

#include "body/surface.h"

namespace scree {

float extentOf(const CompoundShape& compound, Vec2f direction) {
  float extent = -kInfinity;
  for (uint32_t i = 0; i < compound.childCount(); ++i) {
    const Convex child = compound.localChild(i);
    extent = std::max(extent, child.support(direction, compound.localCentre).value + child.radius);
  }
  return extent;
}

Vec2f anchorArmOf(const CompoundShape& compound, Vec2f direction) {
  const float extent = extentOf(compound, direction);
  float low = kInfinity;
  float high = -kInfinity;
  for (uint32_t i = 0; i < compound.childCount(); ++i) {
    const Convex child = compound.localChild(i);
    for (uint32_t v = 0; v < child.count; ++v) {
      const Vec2f vertex = child.vertex(v) - compound.localCentre;
      if (dot(vertex, direction) + child.radius < extent - kContactMargin * compound.thickness) continue;
      low = std::min(low, cross(direction, vertex));
      high = std::max(high, cross(direction, vertex));
    }
  }
  return direction * extent + leftOf(direction) * (low <= high ? std::clamp(0.0F, low, high) : 0);
}

// The symbols are those of CircleBatch, with the obstacle as an immovable b. For the anchor arm r, armN = (r x n) / R
// and armT = (r x t) / R.
//
//   normal    Cdot = -(v . n + armN * u) >= 0    J = [-n, -armN]    effective mass 1 / (w + k * armN^2)
//   friction  Cdot = -(v . t + armT * u) = 0     J = [-t, -armT]    effective mass 1 / (w + k * armT^2)
//
// Each row is solved once, in that order. The normal impulse is -(1 + restitution) * effective mass * Cdot, and
// |friction impulse| <= friction * normal impulse. Impulses are held times w, as changes of speed, which keeps the mass
// out of every product; so k appears as spinRatio = k / w.
ImpactImpulse resolveImpact(Bodies& bodies, uint32_t slot, const Impact& impact, bool rebounds,
                            const StepContext& step) {
  const Float4 material = bodies.material[slot];
  const float radius = bodies.pose[slot][kRadiusLane];
  const float spinRatio = material[1] / material[0];
  const Vec2f normal = impact.normal;
  const Vec2f anchorArm = impact.anchorArm / radius;
  Vec2f velocity = centreOf(bodies.velocity[slot]);
  float rimSpeed = bodies.velocity[slot][2] * radius;
  const auto speedAlong = [&](Vec2f axis) { return dot(velocity, axis) + rimSpeed * cross(anchorArm, axis); };
  const auto impulseToStop = [&](Vec2f axis) {
    return speedAlong(axis) / (1 + spinRatio * cross(anchorArm, axis) * cross(anchorArm, axis));
  };
  const auto applyImpulse = [&](Vec2f axis, float change) {
    velocity = velocity - axis * change;
    rimSpeed -= change * spinRatio * cross(anchorArm, axis);
  };
  if (!(speedAlong(normal) > 0)) return {};

  const bool bounces = speedAlong(normal) > step.restitutionThreshold;
  const float restitution = bounces ? mixRestitution(material[3], impact.material[3]) : 0;
  // A bounce keeps its energy if it starts from the speed at the moment of impact: sqrt(speed^2 - 2 * a * distance),
  // for the acceleration a = kick / h. The stored velocity also lags its position by half a substep.
  const float kick = dot(centreOf(freeMotionOf(bodies, slot, step).kick), normal);
  const float speed = dot(velocity, normal) + 0.5F * kick;
  const bool rewinds = restitution > 0 && speed > 0;
  if (rewinds) {
    const float takenBack = impact.overshoot * (rebounds ? 1 + restitution : 1);
    const float atImpact = std::sqrt(std::max(speed * speed - 2 * kick / step.h * takenBack, 0.0F));
    velocity = velocity + normal * (atImpact - dot(velocity, normal));
  }

  const float change = (1 + restitution) * std::max(impulseToStop(normal), 0.0F);
  applyImpulse(normal, change);
  const float maxFriction = mixFriction(material[2], impact.material[2]) * change;
  applyImpulse(leftOf(normal), std::min(std::max(impulseToStop(leftOf(normal)), -maxFriction), maxFriction));
  if (rewinds) velocity = velocity - normal * (0.5F * kick);
  bodies.velocity[slot] = clampFinite(Float4{velocity.x, velocity.y, rimSpeed / radius, 0}, splat(kOverflowSpeed));
  return {clampFinite(splat(change / material[0]), splat(kOverflowImpulse))[0], restitution};
}

}  // namespace scree
