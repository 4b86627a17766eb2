#include "solver/integrate.h"

#include <cmath>
#include <numbers>

#include "core/threads.h"

namespace scree {
namespace {

struct FreeTravel {
  Float4 velocity;
  Float4 travelled;
};

FreeTravel takeSubsteps(Float4 velocity, const FreeMotion& motion, const StepContext& step) {
  Float4 sum{};
  for (uint32_t substep = 0; substep < step.substeps; ++substep) {
    velocity = motion.keep * (velocity + motion.kick);
    sum += velocity;
  }
  return {clamp(velocity, splat(kOverflowSpeed)), sum * step.h};
}

void integrateBlock(Bodies& bodies, const StepContext& step, uint32_t begin, uint32_t end) {
  const Float4* const poses = bodies.pose.data();
  const Float4* const drives = bodies.drive.data();
  Float4* const nextPoses = bodies.previousPose.data();
  Float4* const velocities = bodies.velocity.data();

  // Most bodies feel gravity alone, which adds the same to every velocity and displacement.
  const FreeTravel fall = takeSubsteps(Float4{}, freeFall(step), step);
  const bool falls = any(fall.velocity != 0);
  const Float4 fastest = splat(kOverflowSpeed);
  const Float4 dt = splat(step.dt);
  const bool anyImpulses = !step.impulses->isEmpty();
  const uint32_t plainEnd = onlyGravityActs(bodies, step) ? std::min(end, bodies.range(Zone::awake).end) : 0;
  uint32_t slot = begin;
  for (; slot < plainEnd; ++slot) {
    nextPoses[slot] = poses[slot] + (velocities[slot] * dt + fall.travelled);
    if (falls) velocities[slot] = clamp(velocities[slot] + fall.velocity, fastest);
  }
  for (; slot < end; ++slot) {
    const Float4 velocity = velocities[slot];
    const bool isPlain =
        all(drives[slot] == kGravityAlone) && !(anyImpulses && step.impulses->covers(bodies.indexAt[slot]));
    const FreeTravel travel = isPlain ? FreeTravel{falls ? clamp(velocity + fall.velocity, fastest) : velocity,
                                                   velocity * dt + fall.travelled}
                                      : takeSubsteps(velocity, freeMotionOf(bodies, slot, step), step);
    velocities[slot] = travel.velocity;
    nextPoses[slot] = poses[slot] + travel.travelled;
  }
}

}  // namespace

void integrateFreeBodies(Bodies& bodies, const StepContext& step) {
  Blocks(bodies.moving().end).forEach([&](uint32_t begin, uint32_t end) { integrateBlock(bodies, step, begin, end); });
  // A static body has the same pose in both.
  bodies.pose.swap(bodies.previousPose);
}

void unwindAngles(Bodies& bodies) {
  constexpr float kLargeAngle = 256;  // Radians.
  for (uint32_t slot = 0; slot < bodies.moving().end; ++slot) {
    const float angle = bodies.pose[slot][2];
    if (std::abs(angle) <= kLargeAngle || angle == bodies.previousPose[slot][2]) continue;
    const double unwound = std::fmod(angle, 2 * std::numbers::pi);
    bodies.pose[slot][2] = static_cast<float>(unwound);
    // The previous angle goes along, so that blending does not spin through the turns.
    bodies.previousPose[slot][2] = static_cast<float>(bodies.previousPose[slot][2] + (unwound - angle));
  }
}

}  // namespace scree
