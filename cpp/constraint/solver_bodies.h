#pragma once

#include "body/step_context.h"
#include "core/callback.h"

namespace scree {

/// Turns (vx, vy, spin, 0) into (vx, vy, rim speed, 0).
inline Float4 toRim(Float4 pose) { return Float4{1, 1, pose[kRadiusLane], 1}; }

/// Packed copies of the bodies that have contacts, or links. Spin is held as the speed of the rim,
/// which takes the radius out of every contact.
class SolverBodies {
  struct Motion;

 public:
  [[nodiscard]] bool reserve(uint32_t count);
  /// Makes it a static proxy. `velocity` is as in state().
  void setProxy(uint32_t body, Float4 place, Float4 velocity, Float4 material);
  /// Copies in the dynamic bodies: those from `begin` on, which have these slots.
  void loadDynamic(uint32_t begin, const uint32_t* slots, const Bodies& bodies, const StepContext& step);

  /// What a contact pass reads and writes, in one load per body: (vx, vy, rim speed, 0), except between
  /// integrateVelocities() and integratePositions(), when it is (vx, vy, dx, dy), with d the displacement in this
  /// step.
  [[nodiscard]] Float4* state() { return state_.data(); }
  /// A body's pose. The static proxy of a circle contact holds instead that contact's (normal x, normal y, separation,
  /// smaller radius), and that of a link to a fixed point holds the point.
  [[nodiscard]] const Float4* places() const { return place_.data(); }
  /// As in Bodies.
  [[nodiscard]] const Float4* materials() const { return material_.data(); }

  /// Of four bodies, between integrateVelocities() and integratePositions(): what the state has no place for then.
  struct Spin {
    Float4 rimSpeed;
    /// The rotation in this step, times the bounding radius.
    Float4 rolled;
  };
  [[nodiscard]] Spin spinOf(const uint32_t* at) const {
    const std::array m{&motion_[at[0]], &motion_[at[1]], &motion_[at[2]], &motion_[at[3]]};
    return {transpose(m[0]->accelerated, m[1]->accelerated, m[2]->accelerated, m[3]->accelerated).z,
            transpose(m[0]->travelled, m[1]->travelled, m[2]->travelled, m[3]->travelled).z};
  }
  void setRimSpeeds(const uint32_t* at, Float4 speeds) {
#pragma GCC unroll 4
    for (uint32_t lane = 0; lane < kLanes; ++lane) setLane(motion_[at[lane]].accelerated, 2, speeds[lane]);
  }

  /// Adds `share` of one substep's gravity and forces to the velocities.
  void addKick(float share);
  /// Marks the present velocities as the ones from which the contacts' impulses count.
  void markUnconstrained();
  /// Begins a substep: gravity, forces and damping, and the warm start.
  void integrateVelocities(bool isFirstSubstep);
  void integratePositions(float h);

  /// A body of another set, and its number in this one.
  struct Ghost {
    Float4* state;
    Motion* motion;
    uint32_t body;
  };
  [[nodiscard]] Ghost lend(uint32_t body, uint32_t numberAsGhost) {
    return {&state_[body], &motion_[body], numberAsGhost};
  }
  /// Runs a pass that needs only velocities: those of the ghosts are fetched for it, and written back.
  void withGhosts(std::span<const Ghost> ghosts, Callback<void()> pass);
  /// With all their motion.
  void fetch(std::span<const Ghost> ghosts);
  void writeBack(std::span<const Ghost> ghosts) const;

  /// Overrules the result of integrateFreeBodies().
  void store(uint32_t begin, const uint32_t* slots, Bodies& bodies) const;

 private:
  struct Motion {
    FreeMotion free;
    /// The velocity in this substep before any contact acted.
    Float4 unconstrained;
    /// (dx, dy, rotation times the bounding radius, 0)
    Float4 travelled;
    /// The velocity as integrateVelocities() left it, for the rim speed that has no place in the state meanwhile.
    Float4 accelerated;
  };

  Buffer<Float4> state_;
  Buffer<Float4> place_;
  Buffer<Float4> material_;
  Buffer<Motion> motion_;
  uint32_t count_ = 0;
  bool hasKicks_ = false;
};

}  // namespace scree
