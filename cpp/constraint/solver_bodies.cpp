#include "constraint/solver_bodies.h"

namespace scree {

bool SolverBodies::reserve(uint32_t count) {
  count_ = count;
  return state_.reserveScratch(count) && place_.reserveScratch(count) && material_.reserveScratch(count) &&
         motion_.reserveScratch(count);
}

void SolverBodies::setProxy(uint32_t body, Float4 place, Float4 velocity, Float4 material) {
  place_[body] = place;
  state_[body] = velocity;
  material_[body] = material;
  motion_[body].free = {Float4{}, splat(1.0F)};
  motion_[body].travelled = Float4{};
}

void SolverBodies::loadDynamic(uint32_t begin, const uint32_t* slots, const Bodies& bodies, const StepContext& step) {
  const uint32_t end = count_;
  // A column at a time: in so short a loop, many cache misses are under way at once.
  const auto gatherColumn = [&](Float4* to, const Float4* from) {
    for (uint32_t body = begin; body < end; ++body) to[body] = from[slots[body]];
  };
  Float4* const places = place_.data();
  Float4* const state = state_.data();
  Motion* const motions = motion_.data();
  gatherColumn(places, bodies.pose.data());
  gatherColumn(state, bodies.velocity.data());
  gatherColumn(material_.data(), bodies.material.data());

  const bool isPlain = onlyGravityActs(bodies, step);
  const FreeMotion fall = freeFall(step);
  hasKicks_ = !isPlain || any(fall.kick != 0);
  for (uint32_t body = begin; body < end; ++body) {
    const Float4 rim = toRim(places[body]);
    const FreeMotion free = isPlain ? fall : freeMotionOf(bodies, slots[body], step);
    state[body] *= rim;
    motions[body].free = {free.kick * rim, free.keep};
    motions[body].travelled = Float4{};
  }
}

void SolverBodies::addKick(float share) {
  if (!hasKicks_) return;
  for (uint32_t body = 0; body < count_; ++body) state_[body] += motion_[body].free.kick * share;
}

void SolverBodies::markUnconstrained() {
  for (uint32_t body = 0; body < count_; ++body) motion_[body].unconstrained = state_[body];
}

// To warm start is to apply each contact's impulse of the last substep again. Their sum on a body is simply how far
// its velocity has come from `unconstrained`, so this takes a pass over the bodies and none over the contacts.
void SolverBodies::integrateVelocities(bool isFirstSubstep) {
  Float4* const state = state_.data();
  Motion* const motions = motion_.data();
  const uint32_t count = count_;
  // Before the first substep, the impulses have been applied only as the warm start itself.
  const Float4 carried = splat(isFirstSubstep ? 0.0F : 1.0F);
  for (uint32_t body = 0; body < count; ++body) {
    Motion& motion = motions[body];
    const Float4 constraintChange = state[body] - motion.unconstrained;
    motion.unconstrained = motion.free.keep * (motion.unconstrained + constraintChange * carried + motion.free.kick);
    motion.accelerated = motion.unconstrained + constraintChange;
    state[body] = lowHalves(motion.accelerated, motion.travelled);
  }
}

void SolverBodies::integratePositions(float h) {
  Float4* const state = state_.data();
  Motion* const motions = motion_.data();
  const uint32_t count = count_;
  for (uint32_t body = 0; body < count; ++body) {
    Motion& motion = motions[body];
    const Float4 velocity = __builtin_shufflevector(state[body], motion.accelerated, 0, 1, 6, 7);
    motion.travelled += velocity * h;
    state[body] = velocity;
  }
}

void SolverBodies::withGhosts(std::span<const Ghost> ghosts, Callback<void()> pass) {
  Float4* const state = state_.data();
  for (const Ghost& ghost : ghosts) state[ghost.body] = *ghost.state;
  pass();
  for (const Ghost& ghost : ghosts) *ghost.state = state[ghost.body];
}

void SolverBodies::fetch(std::span<const Ghost> ghosts) {
  for (const Ghost ghost : ghosts) {
    state_[ghost.body] = *ghost.state;
    motion_[ghost.body].unconstrained = ghost.motion->unconstrained;
    motion_[ghost.body].travelled = ghost.motion->travelled;
  }
}

void SolverBodies::writeBack(std::span<const Ghost> ghosts) const {
  for (const Ghost ghost : ghosts) {
    *ghost.state = state_[ghost.body];
    ghost.motion->unconstrained = motion_[ghost.body].unconstrained;
    ghost.motion->accelerated = motion_[ghost.body].accelerated;
  }
}

void SolverBodies::store(uint32_t begin, const uint32_t* slots, Bodies& bodies) const {
  const Float4 fastest = splat(kOverflowSpeed);
  for (uint32_t body = begin; body < count_; ++body) {
    const uint32_t slot = slots[body];
    const Float4 pose = place_[body];
    bodies.pose[slot] = pose + clampFinite(motion_[body].travelled / toRim(pose), fastest);
    bodies.velocity[slot] = clampFinite(state_[body] / toRim(pose), fastest);
  }
}

}  // namespace scree
