#pragma once

#include "core/callback.h"
#include "solver/colouring.h"
#include "body/step_context.h"
#include "collision/walls.h"

namespace scree {

/// Packed copies of the bodies that have contacts, numbered by the Colouring. Spin is held as the speed of the rim,
/// which takes the radius out of every contact.
class SolverBodies {
  struct Motion;

 public:
  [[nodiscard]] bool reserve(uint32_t count);
  void load(const Colouring& colouring, const ContactLists& contacts, const Bodies& bodies, const Walls& walls,
            const StepContext& step);

  /// What a contact pass reads and writes, in one load per body: (vx, vy, rim speed, 0), except between
  /// accelerate() and move(), when it is (vx, vy, dx, dy), with d the way travelled in this step.
  [[nodiscard]] Float4* state() { return state_.data(); }
  /// A body's pose. The anchor of a round contact holds instead that contact's (normal x, normal y, gap, smaller
  /// radius), and that of a link to a fixed point holds the point.
  [[nodiscard]] const Float4* places() const { return place_.data(); }
  /// As in Bodies.
  [[nodiscard]] const Float4* materials() const { return material_.data(); }

  /// Of four bodies, between accelerate() and move(): what the state has no place for then.
  struct Spin {
    Float4 rimSpeed;
    /// The way that the rim has gone in this step.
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
  void markUnpushed();
  /// Begins a substep: gravity, forces and damping, and the warm start.
  void accelerate(bool isFirstSubstep);
  void move(float h);

  /// A body of another set, and its number in this one.
  struct Guest {
    Float4* state;
    Motion* motion;
    uint32_t body;
  };
  [[nodiscard]] Guest lend(uint32_t body, uint32_t numberAsGuest) {
    return {&state_[body], &motion_[body], numberAsGuest};
  }
  /// Runs a pass that needs only velocities: those of the guests are fetched for it, and sent home again.
  void withGuests(std::span<const Guest> guests, Callback<void()> pass);
  /// With all their motion.
  void fetch(std::span<const Guest> guests);
  void sendHome(std::span<const Guest> guests) const;

  /// Overrules the bodies' free flight.
  void store(const Colouring& colouring, Bodies& bodies) const;

 private:
  void loadDynamic(const Colouring& colouring, const Bodies& bodies, const StepContext& step);
  void loadAnchor(uint32_t anchor, uint32_t slotA, uint32_t slotB, const Bodies& bodies);

  struct Motion {
    FreeMotion free;
    /// The velocity in this substep before any contact acted.
    Float4 unpushed;
    /// (dx, dy, way rolled by the rim, 0)
    Float4 travelled;
    /// The velocity as accelerate() left it, for the rim speed that has no place in the state meanwhile.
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
