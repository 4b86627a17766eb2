#include "constraint/solver_bodies.h"

namespace scree {
namespace {

/// Turns (vx, vy, spin, 0) into (vx, vy, rim speed, 0).
Float4 toRim(Float4 pose) { return Float4{1, 1, pose[kRadiusLane], 1}; }

/// (normal x, normal y, gap, smaller radius)
Float4 manifoldWithAnchor(uint32_t slotA, uint32_t slotB, const Bodies& bodies, const Walls& walls) {
  const Float4 pose = bodies.pose[slotA];
  if (slotB >= kFirstWall) {
    const uint32_t side = slotB - kFirstWall;
    return Walls::normal(side) + Float4{0, 0, walls.gaps(pose)[side], pose[kRadiusLane]};
  }
  const Float4 other = bodies.pose[slotB];
  const std::array namesA{slotA, slotA, slotA, slotA};
  const std::array namesB{slotB, slotB, slotB, slotB};
  const CircleManifolds manifold = collideCircles(transpose(pose, pose, pose, pose),
                                                  transpose(other, other, other, other), namesA.data(), namesB.data());
  return Float4{manifold.normalX[0], manifold.normalY[0], manifold.gap[0], manifold.smallerRadius[0]};
}

}  // namespace

bool SolverBodies::reserve(uint32_t count) {
  count_ = count;
  return state_.reserveScratch(count) && place_.reserveScratch(count) && material_.reserveScratch(count) &&
         motion_.reserveScratch(count);
}

void SolverBodies::load(const Colouring& colouring, const ContactLists& contacts, const Bodies& bodies,
                        const Walls& walls, const StepContext& step) {
  for (uint32_t body = 0; body < colouring.firstDynamicBody(); ++body) {
    state_[body] = material_[body] = place_[body] = Float4{};
    motion_[body].free = {Float4{}, splat(1.0F)};
    motion_[body].travelled = Float4{};
    if (body == 0) continue;
    const uint32_t source = colouring.sourceOf(body);
    const auto [slotA, slotB] = contacts.bodiesOf(source);
    loadAnchor(body, slotA, slotB, bodies);
    if (source < contacts.round.size()) {
      place_[body] = manifoldWithAnchor(slotA, slotB, bodies, walls);
    } else if (source >= contacts.contactCount() && slotB == kNowhere) {
      const Vec2f point = contacts.links[source - contacts.contactCount()].leverB;
      place_[body] = Float4{point.x, point.y, 0, 0};
    }
  }
  loadDynamic(colouring, bodies, step);
}

void SolverBodies::loadDynamic(const Colouring& colouring, const Bodies& bodies, const StepContext& step) {
  const uint32_t begin = colouring.firstDynamicBody();
  const uint32_t end = count_;
  const uint32_t* const slots = colouring.sources();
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

void SolverBodies::loadAnchor(uint32_t anchor, uint32_t slotA, uint32_t slotB, const Bodies& bodies) {
  if (slotB == kNowhere) return;
  if (slotB >= kFirstWall) {
    material_[anchor] = highHalves(Float4{}, bodies.material[slotA]);
  } else {
    place_[anchor] = bodies.pose[slotB];
    state_[anchor] = bodies.velocity[slotB] * toRim(bodies.pose[slotB]);
    material_[anchor] = bodies.material[slotB];
  }
}

void SolverBodies::addKick(float share) {
  if (!hasKicks_) return;
  for (uint32_t body = 0; body < count_; ++body) state_[body] += motion_[body].free.kick * share;
}

void SolverBodies::markUnpushed() {
  for (uint32_t body = 0; body < count_; ++body) motion_[body].unpushed = state_[body];
}

// To warm start is to apply each contact's impulse of the last substep again. Their sum on a body is simply how far
// its velocity has come from `unpushed`, so this takes a pass over the bodies and none over the contacts.
void SolverBodies::accelerate(bool isFirstSubstep) {
  Float4* const state = state_.data();
  Motion* const motions = motion_.data();
  const uint32_t count = count_;
  // Before the first substep, the impulses have been applied only as the warm start itself.
  const Float4 carried = splat(isFirstSubstep ? 0.0F : 1.0F);
  for (uint32_t body = 0; body < count; ++body) {
    Motion& motion = motions[body];
    const Float4 pushed = state[body] - motion.unpushed;
    motion.unpushed = motion.free.keep * (motion.unpushed + pushed * carried + motion.free.kick);
    motion.accelerated = motion.unpushed + pushed;
    state[body] = lowHalves(motion.accelerated, motion.travelled);
  }
}

void SolverBodies::move(float h) {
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

void SolverBodies::withGuests(std::span<const Guest> guests, Callback<void()> pass) {
  Float4* const state = state_.data();
  for (const Guest& guest : guests) state[guest.body] = *guest.state;
  pass();
  for (const Guest& guest : guests) *guest.state = state[guest.body];
}

void SolverBodies::fetch(std::span<const Guest> guests) {
  for (const Guest guest : guests) {
    state_[guest.body] = *guest.state;
    motion_[guest.body].unpushed = guest.motion->unpushed;
    motion_[guest.body].travelled = guest.motion->travelled;
  }
}

void SolverBodies::sendHome(std::span<const Guest> guests) const {
  for (const Guest guest : guests) {
    *guest.state = state_[guest.body];
    guest.motion->unpushed = motion_[guest.body].unpushed;
    guest.motion->accelerated = motion_[guest.body].accelerated;
  }
}

void SolverBodies::store(const Colouring& colouring, Bodies& bodies) const {
  const Float4 fastest = splat(kOverflowSpeed);
  for (uint32_t body = colouring.firstDynamicBody(); body < count_; ++body) {
    const uint32_t slot = colouring.sourceOf(body);
    const Float4 pose = place_[body];
    bodies.pose[slot] = pose + tame(motion_[body].travelled / toRim(pose), fastest);
    bodies.velocity[slot] = tame(state_[body] / toRim(pose), fastest);
  }
}

}  // namespace scree
