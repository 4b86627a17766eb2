#include "continuous/wall_impacts.h"

#include <algorithm>
#include <cmath>

#include "body/surface.h"
#include "continuous/impact.h"

namespace scree {
namespace {

/// How deep a wall's soft contact may go before the wall is rigid, as a share of a circle's radius or a compound
/// shape's thickness.
constexpr float kMaxPenetration = 0.04F;
/// In world units.
constexpr auto kMaxCoordinate = static_cast<float>(kMaxLength);

/// Motion along a wall's normal, with outwards positive.
struct NormalMotion {
  float depth;
  float speed;
  float acceleration;
};

/// Where a body that passed the wall would be had it bounced at the moment of impact, which keeps its energy under
/// gravity. The depth that comes back is 0 or less. For the restitution e, the acceleration a and the time t since:
///
///   impact speed  s = sqrt(speed^2 - 2 * a * depth)
///   afterwards    depth = a * t^2 / 2 - e * s * t     speed = a * t - e * s
NormalMotion rebound(const NormalMotion& past, float restitution, const StepContext& step) {
  const float a = past.acceleration;
  // A stored velocity lags its position by half a substep.
  const float lag = 0.5F * a * step.h;
  const float speed = past.speed + lag;
  const float impactSpeed = std::sqrt(std::max(speed * speed - 2 * a * past.depth, 0.0F));
  if (speed > 0 && impactSpeed > step.restitutionThreshold) {
    const float timeSinceImpact = std::min(2 * past.depth / (speed + impactSpeed), step.dt);
    const float bounceSpeed = restitution * impactSpeed;
    const float depth = (0.5F * a * timeSinceImpact - bounceSpeed) * timeSinceImpact;
    if (restitution > 0 && depth <= 0) return {depth, a * timeSinceImpact - bounceSpeed - lag, a};
  }
  return {0, std::min(past.speed, 0.0F), a};
}

/// Coulomb friction for an impact that changed a circle's speed along `normal` by `speedChange`. As in CircleBatch:
///
///   friction  Cdot = -(v . t + u) = 0     J = [-t, -1]     effective mass 1 / (w + k)
///
/// with |friction impulse| <= friction * normal impulse. Impulses are held times w, as changes of speed, and spinRatio
/// is k / w. A wall has the body's own friction.
Float4 applyFriction(Float4 velocity, Float4 normal, float speedChange, float radius, Float4 material) {
  const Float4 tangent{-normal[1], normal[0], 0, 0};
  const float slip = velocity[0] * tangent[0] + velocity[1] * tangent[1] + velocity[2] * radius;
  const float spinRatio = material[1] / material[0];
  const float limit = mixFriction(material[2], material[2]) * std::abs(speedChange);
  const float change = std::clamp(slip / (1 + spinRatio), -limit, limit);
  return velocity - Float4{tangent[0], tangent[1], spinRatio / radius, 0} * change;
}

void clampToRange(Bodies& bodies, uint32_t slot) {
  for (int axis = 0; axis < 2; ++axis) {
    const float position = bodies.pose[slot][axis];
    if (std::abs(position) <= kMaxCoordinate) continue;
    bodies.pose[slot][axis] = std::copysign(kMaxCoordinate, position);
    bodies.velocity[slot][axis] = 0;
  }
}

/// For a wall at `limit` along its outward normal n, in the symbols of CircleBatch:
///
///   normal    C = limit - p . n - R >= 0     J = [-n, 0]     effective mass 1 / w
///
/// The new position and speed are set directly, and the impulse reported is the change of speed over w.
bool containCircle(const Walls& walls, Bodies& bodies, uint32_t slot, const StepContext& step,
                   List<ContactResult>& impacts) {
  bool hasRoom = true;
  Float4 pose = bodies.pose[slot];
  Float4 velocity = bodies.velocity[slot];
  const float radius = pose[kRadiusLane];
  const uint32_t hadContact = walls.sidesNear(bodies.previousPose[slot], step.maxMargin);
  const Float4 endSeparations = walls.separations(pose);

  for (uint32_t side = 0; side < Walls::kSides; ++side) {
    const bool hasSoftContact = ((hadContact >> side) & 1U) != 0;
    const float depth = -endSeparations[side];
    if (depth <= (hasSoftContact ? kMaxPenetration * radius : 0)) continue;

    const uint32_t axis = side % 2;
    const float sign = Walls::normal(side)[axis];
    const float speed = sign * velocity[axis];
    NormalMotion now{kMaxPenetration * radius, std::min(speed, 0.0F), 0};
    if (!hasSoftContact) {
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

/// As for a circle, with C = limit - p . n - extentOf(n) >= 0. The position is projected to half the allowed depth, and
/// resolveImpact(), which states the Jacobian and the effective mass, changes the velocity.
bool containCompound(const Walls& walls, Bodies& bodies, uint32_t slot, const StepContext& step,
                     List<ContactResult>& impacts) {
  const CompoundShape& compound = *bodies.compoundIn(slot);
  const Vec2f rotation = narrow(rotationOf(bodies.pose[slot][2]));
  const float allowed = kMaxPenetration * compound.thickness;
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
  // One test covers both the walls and the range of coordinates. Only the few bodies that fail it get the full one.
  const Walls inner = walls.within(kMaxCoordinate);
  inner.forEachNear(bodies.discs(Zone::awake), kContactMargin, [&](uint32_t slot) {
    if (all(inner.separations(bodies.pose[slot]) >= 0)) return;
    const bool isCircleBody = bodies.compoundIn(slot) == nullptr;
    hasRoom &= isCircleBody ? containCircle(walls, bodies, slot, step, impacts)
                            : containCompound(walls, bodies, slot, step, impacts);
    clampToRange(bodies, slot);
  });
  const SlotRange kinematic = bodies.range(Zone::kinematic);
  for (uint32_t slot = kinematic.begin; slot < kinematic.end; ++slot) clampToRange(bodies, slot);
  return hasRoom;
}

}  // namespace scree
