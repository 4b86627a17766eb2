#include "continuous/wall_impacts.h"

#include <algorithm>
#include <cmath>

#include "continuous/impact.h"

namespace scree {
namespace {

/// How far a wall's contact spring may give, as a share of the radius, before the wall turns rigid.
constexpr float kDeepestSink = 0.04F;
constexpr auto kEdge = static_cast<float>(kMaxLength);

/// Motion along a wall's normal, with outwards positive.
struct Approach {
  float depth;
  float speed;
  float acceleration;
};

/// Where a body that flew through the wall would be had it bounced at the moment of impact, which keeps its
/// energy under gravity. The depth that comes back is 0 or less.
Approach rebound(const Approach& past, float restitution, const StepContext& step) {
  const float a = past.acceleration;
  // A stored velocity is half a substep older than its position.
  const float lag = 0.5F * a * step.h;
  const float speed = past.speed + lag;
  const float impactSpeed = std::sqrt(std::max(speed * speed - 2 * a * past.depth, 0.0F));
  if (speed > 0 && impactSpeed > step.restitutionThreshold) {
    const float since = std::min(2 * past.depth / (speed + impactSpeed), step.dt);
    const float bounceSpeed = restitution * impactSpeed;
    const float depth = (0.5F * a * since - bounceSpeed) * since;
    if (restitution > 0 && depth <= 0) return {depth, a * since - bounceSpeed - lag, a};
  }
  return {0, std::min(past.speed, 0.0F), a};
}

/// Coulomb friction for an impact that changed the speed along `normal` by `speedChange`.
Float4 applyFriction(Float4 velocity, Float4 normal, float speedChange, float radius, Float4 material) {
  const Float4 tangent{-normal[1], normal[0], 0, 0};
  const float slip = velocity[0] * tangent[0] + velocity[1] * tangent[1] + velocity[2] * radius;
  const float spinShare = material[1] / material[0];
  const float limit = material[2] * material[2] * std::abs(speedChange);
  const float change = std::clamp(slip / (1 + spinShare), -limit, limit);
  return velocity - Float4{tangent[0], tangent[1], spinShare / radius, 0} * change;
}

void stopAtEdge(Bodies& bodies, uint32_t slot) {
  for (int axis = 0; axis < 2; ++axis) {
    const float position = bodies.pose[slot][axis];
    if (std::abs(position) <= kEdge) continue;
    bodies.pose[slot][axis] = std::copysign(kEdge, position);
    bodies.velocity[slot][axis] = 0;
  }
}

bool bringBack(const Walls& walls, Bodies& bodies, uint32_t slot, const StepContext& step,
               List<ContactResult>& impacts) {
  bool hasRoom = true;
  Float4 pose = bodies.pose[slot];
  Float4 velocity = bodies.velocity[slot];
  const float radius = pose[kRadiusLane];
  const uint32_t hadContact = walls.sidesNear(bodies.previousPose[slot]);
  const Float4 endSeparations = walls.separations(pose);

  for (uint32_t side = 0; side < Walls::kSides; ++side) {
    const bool onSpring = ((hadContact >> side) & 1U) != 0;
    const float depth = -endSeparations[side];
    if (depth <= (onSpring ? kDeepestSink * radius : 0)) continue;

    const uint32_t axis = side % 2;
    const float sign = Walls::normal(side)[axis];
    const float speed = sign * velocity[axis];
    Approach now{kDeepestSink * radius, std::min(speed, 0.0F), 0};
    if (!onSpring) {
      const Float4 material = bodies.material[slot];
      const float kick = sign * freeMotionOf(bodies, slot, step).kick[axis];
      now = rebound({depth, speed, kick / step.h}, material[3], step);
      velocity = applyFriction(velocity, Walls::normal(side), now.speed - speed, radius, material);
    }
    velocity[axis] = sign * now.speed;

    // A rebound stops at the far wall, and a body wider than the world sits in the middle.
    const float nearest = walls.limit(side) - radius;
    const float farthest = radius - walls.limit(side ^ 2U);
    pose[axis] = sign * (farthest <= nearest ? std::max(nearest + now.depth, farthest) : 0.5F * (nearest + farthest));

    Float4 point = pose;
    point[axis] = sign * walls.limit(side);
    const float impulse = std::min(std::max(speed - now.speed, 0.0F) / bodies.material[slot][0], kOverflowImpulse);
    hasRoom &= impacts.push({slot, kFirstWall + side, centreOf(point), centreOf(Walls::normal(side)), 0, impulse});
  }
  bodies.pose[slot] = pose;
  bodies.velocity[slot] = clampFinite(velocity, splat(kOverflowSpeed));
  return hasRoom;
}

bool bringBackCompound(const Walls& walls, Bodies& bodies, uint32_t slot, const StepContext& step,
                       List<ContactResult>& impacts) {
  const CompoundShape& compound = *bodies.compoundIn(slot);
  const Vec2f rotation = narrow(rotationOf(bodies.pose[slot][2]));
  const float allowed = kDeepestSink * compound.thickness;
  bool hasRoom = true;
  for (uint32_t sides = laneBits(walls.separations(bodies.pose[slot]) < 0); sides != 0; sides &= sides - 1) {
    const uint32_t side = lowestBit(sides);
    const Vec2f out = centreOf(Walls::normal(side));
    const float nearest = walls.limit(side) - extentOf(compound, unrotated(out, rotation));
    const float depth = Walls::outwards(bodies.pose[slot])[side] - nearest;
    if (depth <= allowed) continue;

    // A body wider than the world sits in the middle.
    const float farthest = extentOf(compound, unrotated(-out, rotation)) - walls.limit(side ^ 2U);
    const float place = farthest <= nearest ? nearest + 0.5F * allowed : 0.5F * (nearest + farthest);
    bodies.pose[slot][side % 2] = (out.x + out.y) * place;
    const Vec2f anchorArm = rotated(anchorArmOf(compound, unrotated(out, rotation)), rotation);
    const float impulse =
        resolveImpact(bodies, slot, {out, anchorArm, depth, bodies.material[slot]}, false, step).impulse;
    hasRoom &= impacts.push({slot, kFirstWall + side, centreOf(bodies.pose[slot]) + anchorArm, out, 0, impulse});
  }
  return hasRoom;
}

}  // namespace

bool containInWalls(const Walls& walls, Bodies& bodies, const StepContext& step, List<ContactResult>& impacts) {
  bool hasRoom = true;
  // One test for both the walls and the edge; the few that fail it are looked at properly.
  const Walls inner = walls.within(kEdge);
  inner.forEachNear(bodies.discs(Zone::awake), [&](uint32_t slot) {
    if (all(inner.separations(bodies.pose[slot]) >= 0)) return;
    const bool isCircleBody = bodies.compoundIn(slot) == nullptr;
    hasRoom &= isCircleBody ? bringBack(walls, bodies, slot, step, impacts)
                            : bringBackCompound(walls, bodies, slot, step, impacts);
    stopAtEdge(bodies, slot);
  });
  const SlotRange kinematic = bodies.range(Zone::kinematic);
  for (uint32_t slot = kinematic.begin; slot < kinematic.end; ++slot) stopAtEdge(bodies, slot);
  return hasRoom;
}

}  // namespace scree
