#pragma once

#include <array>
#include <span>

#include "joints/link_row.h"
#include "constraint/solver_bodies.h"

namespace scree {

/// Four link rows between pivots: nothing turns. The normal points from a to b, and is aimed anew in each substep.
struct RodBatch {
  std::array<uint32_t, kLanes> a;
  std::array<uint32_t, kLanes> b;
  Float4 normalX, normalY;
  Float4 inverseMassA, inverseMassB;
  /// Positive when it pushes.
  Float4 impulse;
  /// The bounds of that, and the speed at which the ends may part, in this substep.
  Float4 leastImpulse, mostImpulse, freeSpeed;
  Float4 mass;
  /// 0 for a spring, which is not relaxed; else 1.
  Float4 rigidity;
  Float4 totalImpulse;
  /// From pivot to pivot, at the start of the step.
  Float4 betweenX, betweenY;
  Float4 low, high;
  /// As in Softness.
  Float4 biasRate, massScale, impulseScale;
};

/// Four rows of any kind: with levers, and pins, which hold across their normal too.
struct HingeBatch : RodBatch {
  struct End {
    Float4 spinFactor;
    Float4 radius;
    /// At the start of the step, in radii.
    Float4 leverX, leverY;
    /// For impulses along the normal and across it.
    Float4 arm, crossArm;
  };

  End endA, endB;
  /// With `mass`, the inverse of the 2 x 2 response. Both are 0 unless it is a pin.
  Float4 mixedMass, crossMass;
  Float4 crossImpulse;
  Float4 totalCrossImpulse;
};

// link_setup.cpp
template <class Batch>
void prepareLinks(Batch& batch, const Colouring::Seats& seats, const ContactLists& contacts, const SolverBodies& bodies,
                  const StepContext& step);
template <class Batch>
void storeLinks(const Batch& batch, const Colouring::Seats& seats, const ContactLists& contacts,
                const StepContext& step);

// The same passes as for contacts. Links do not bounce.
void warmStart(std::span<RodBatch> batches, Float4* state);
void warmStart(std::span<HingeBatch> batches, Float4* state);
void push(std::span<RodBatch> batches, SolverBodies& bodies, float inverseH);
void push(std::span<HingeBatch> batches, SolverBodies& bodies, float inverseH);
void relax(std::span<RodBatch> batches, Float4* state);
void relax(std::span<HingeBatch> batches, Float4* state);

/// Sets the normal and what follows from it, for bodies that have moved and rolled this far in the step. Returns the
/// way from end to end, along the normal and across it.
struct Travel {
  Float4 x, y, rolledA, rolledB;
};
std::array<Float4, 2> aim(RodBatch& batch, const Travel& travel);
std::array<Float4, 2> aim(HingeBatch& batch, const Travel& travel);

}  // namespace scree
