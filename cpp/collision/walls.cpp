#include "collision/walls.h"

#include <algorithm>
#include <cmath>

#include "core/threads.h"
#include "continuous/impact.h"

namespace scree {
namespace {

/// How far a wall's contact spring may give, as a share of the radius, before the wall turns rigid.
constexpr float kDeepestSink = 0.04F;
constexpr uint32_t kFewestSharedPoses = 8192;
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
Float4 rub(Float4 velocity, Float4 normal, float speedChange, float radius, Float4 material) {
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

}  // namespace

void Walls::set(const Bounds& bounds) {
  limits_ = Float4{static_cast<float>(bounds.maxX), static_cast<float>(bounds.maxY), static_cast<float>(-bounds.minX),
                   static_cast<float>(-bounds.minY)};
  isOpen_ = all(limits_ > splat(kEdge));
}

Float4 Walls::normal(uint32_t side) {
  Float4 normal{};
  normal[side % 2] = side < 2 ? 1 : -1;
  return normal;
}

// The pool marks the few chunks that have a body near a wall, 64 chunks to a block, and only those are gone through.
void Walls::forEachNear(std::span<const Float4> poses, Callback<void(uint32_t)> visit) const {
  constexpr uint32_t kChunks = 64;
  const Blocks blocks(static_cast<uint32_t>(poses.size()), 1024);
  const uint32_t chunkSize = (blocks.begin(1) + kChunks - 1) / kChunks;
  std::array<uint64_t, Blocks::kMost> marks;  // Written before they are read.
  forEachTask(blocks.count(), poses.size() > kFewestSharedPoses, [&](uint32_t block) {
    const Float4* const end = poses.data() + blocks.end(block);
    const Float4 limits = limits_;
    uint64_t near = 0;
    const Float4* pose = poses.data() + blocks.begin(block);
    for (uint64_t bit = 1; pose != end; bit <<= 1U) {
      Float4 low = *pose;
      Float4 high = *pose;
      const Float4* const chunkEnd = pose + std::min<ptrdiff_t>(chunkSize, end - pose);
#pragma GCC unroll 4
      for (; pose != chunkEnd; ++pose) {
        low = min(*pose, low);
        high = max(*pose, high);
      }
      if (!all(limits - lowHalves(high, -low) >= 2 * splatLane<kRadiusLane>(high))) near |= bit;
    }
    marks[block] = near;
  });
  for (uint32_t block = 0; block < blocks.count(); ++block) {
    for (uint64_t near = marks[block]; near != 0; near &= near - 1) {
      const uint32_t begin = blocks.begin(block) + chunkSize * static_cast<uint32_t>(std::countr_zero(near));
      for (uint32_t slot = begin, end = std::min(begin + chunkSize, blocks.end(block)); slot < end; ++slot) {
        if (sidesNear(poses[slot]) != 0) visit(slot);
      }
    }
  }
}

bool Walls::contain(Bodies& bodies, const StepContext& step, List<Touch>& impacts) const {
  bool hasRoom = true;
  // One test for both the walls and the edge; the few that fail it are looked at properly.
  Walls inner;
  inner.limits_ = min(limits_, splat(kEdge));
  inner.forEachNear(bodies.discs(Zone::awake), [&](uint32_t slot) {
    if (all(inner.gaps(bodies.pose[slot]) >= 0)) return;
    const bool isRoundBody = bodies.figureIn(slot) == nullptr;
    hasRoom &= isRoundBody ? bringBack(bodies, slot, step, impacts) : bringBackFigure(bodies, slot, step, impacts);
    stopAtEdge(bodies, slot);
  });
  const SlotRange kinematic = bodies.range(Zone::kinematic);
  for (uint32_t slot = kinematic.begin; slot < kinematic.end; ++slot) stopAtEdge(bodies, slot);
  return hasRoom;
}

bool Walls::bringBack(Bodies& bodies, uint32_t slot, const StepContext& step, List<Touch>& impacts) const {
  bool hasRoom = true;
  Float4 pose = bodies.pose[slot];
  Float4 velocity = bodies.velocity[slot];
  const float radius = pose[kRadiusLane];
  const uint32_t hadContact = sidesNear(bodies.previousPose[slot]);
  const Float4 endGaps = gaps(pose);

  for (uint32_t side = 0; side < kSides; ++side) {
    const bool onSpring = ((hadContact >> side) & 1U) != 0;
    const float depth = -endGaps[side];
    if (depth <= (onSpring ? kDeepestSink * radius : 0)) continue;

    const uint32_t axis = side % 2;
    const float sign = normal(side)[axis];
    const float speed = sign * velocity[axis];
    Approach now{kDeepestSink * radius, std::min(speed, 0.0F), 0};
    if (!onSpring) {
      const Float4 material = bodies.material[slot];
      const float kick = sign * freeMotionOf(bodies, slot, step).kick[axis];
      now = rebound({depth, speed, kick / step.h}, material[3], step);
      velocity = rub(velocity, normal(side), now.speed - speed, radius, material);
    }
    velocity[axis] = sign * now.speed;

    // A rebound stops at the far wall, and a body wider than the world sits in the middle.
    const float nearest = limits_[side] - radius;
    const float farthest = radius - limits_[side ^ 2U];
    pose[axis] = sign * (farthest <= nearest ? std::max(nearest + now.depth, farthest) : 0.5F * (nearest + farthest));

    Float4 point = pose;
    point[axis] = sign * limits_[side];
    const float impulse = std::min(std::max(speed - now.speed, 0.0F) / bodies.material[slot][0], kOverflowImpulse);
    hasRoom &= impacts.push({slot, kFirstWall + side, centreOf(point), centreOf(normal(side)), 0, impulse});
  }
  bodies.pose[slot] = pose;
  bodies.velocity[slot] = tame(velocity, splat(kOverflowSpeed));
  return hasRoom;
}

bool Walls::bringBackFigure(Bodies& bodies, uint32_t slot, const StepContext& step, List<Touch>& impacts) const {
  const Figure& figure = *bodies.figureIn(slot);
  const Vec2f turn = narrow(turnOf(bodies.pose[slot][2]));
  const float allowed = kDeepestSink * figure.thickness;
  bool hasRoom = true;
  for (uint32_t sides = laneBits(gaps(bodies.pose[slot]) < 0); sides != 0; sides &= sides - 1) {
    const uint32_t side = lowestBit(sides);
    const Vec2f out = centreOf(normal(side));
    const float nearest = limits_[side] - extentOf(figure, unrotated(out, turn));
    const float depth = outwards(bodies.pose[slot])[side] - nearest;
    if (depth <= allowed) continue;

    // A body wider than the world sits in the middle.
    const float farthest = extentOf(figure, unrotated(-out, turn)) - limits_[side ^ 2U];
    const float place = farthest <= nearest ? nearest + 0.5F * allowed : 0.5F * (nearest + farthest);
    bodies.pose[slot][side % 2] = (out.x + out.y) * place;
    const Vec2f lever = rotated(leverOf(figure, unrotated(out, turn)), turn);
    const float impulse = strike(bodies, slot, {out, lever, depth, bodies.material[slot]}, false, step).impulse;
    hasRoom &= impacts.push({slot, kFirstWall + side, centreOf(bodies.pose[slot]) + lever, out, 0, impulse});
  }
  return hasRoom;
}

}  // namespace scree
