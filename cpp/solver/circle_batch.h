#pragma once

#include <array>
#include <span>

#include "core/lanes.h"
#include "constraint/softness.h"
#include "constraint/solver_bodies.h"

namespace scree {

/// Four contacts between circles. A circle's lever arm lies along the normal, so the normal impulse turns nothing,
/// and there are no anchor points to rotate. The normal points from a to b; the tangent is (-normalY, normalX).
struct CircleBatch {
  std::array<uint32_t, kLanes> a;
  std::array<uint32_t, kLanes> b;
  Float4 normalX, normalY;
  Float4 inverseMassA, inverseMassB;
  Float4 normalMass;
  Float4 normalImpulse;
  /// At the start of the step.
  Float4 gap;
  /// The most that overlap may push, as a speed.
  Float4 pushLimit;
  /// The approach speed that would just close the gap in this substep; 0 once it is closed, so that an impact ends in
  /// the substep in which it begins.
  Float4 freeSpeed;
  /// Change of rim speed per unit of tangent impulse.
  Float4 spinFactorA, spinFactorB;
  Float4 tangentMass;
  Float4 tangentImpulse;
  Float4 friction;
  /// Along the normal, over the step so far.
  Float4 totalImpulse;
};

// The passes over the contacts. `state` is SolverBodies::state().

/// Gives pairs that hit each other the exact two-body impulse. Returns whether any did.
bool bounce(std::span<CircleBatch> batches, const Float4* restitutions, Float4* state, const StepContext& step);

/// Applies the impulses that the batches hold.
void warmStart(std::span<const CircleBatch> batches, Float4* state);

/// Pushes overlapping pairs apart with a spring, and keeps the others from overlapping.
void push(std::span<CircleBatch> batches, SolverBodies& bodies, Softness spring, float inverseH);

/// Takes back the speed that push() added, so that overlap does not become motion, and applies friction.
void relax(std::span<CircleBatch> batches, Float4* state);

}  // namespace scree
