#pragma once

#include <array>
#include <span>

#include "core/lanes.h"
#include "constraint/softness.h"
#include "constraint/solver_bodies.h"

namespace scree {

/// Four contacts between convex parts, each with the same number of points. Arms are as in PartContact, and the rest
/// as in CircleBatch. Within a step, a point's gap follows the turning of its bodies to first order, which is exact
/// for a rolling circle.
template <uint32_t Points>
struct PointBatch {
  struct Point {
    Float4 armA, armB;
    Float4 mass;
    Float4 impulse;
    Float4 gap;
    Float4 freeSpeed;
  };

  std::array<uint32_t, kLanes> a;
  std::array<uint32_t, kLanes> b;
  Float4 normalX, normalY;
  Float4 inverseMassA, inverseMassB;
  Float4 spinFactorA, spinFactorB;
  std::array<Point, Points> points;
  /// The speed that a unit impulse at one point gives the other.
  Float4 coupling;
  Float4 pushLimit;
  Float4 tangentArmA, tangentArmB;
  Float4 tangentMass;
  Float4 tangentImpulse;
  Float4 friction;
  Float4 totalImpulse;
};

// The same passes as for circles.
template <uint32_t Points>
bool bounce(std::span<PointBatch<Points>> batches, const Float4* restitutions, Float4* state, const StepContext& step);
template <uint32_t Points>
void warmStart(std::span<PointBatch<Points>> batches, Float4* state);
template <uint32_t Points>
void push(std::span<PointBatch<Points>> batches, SolverBodies& bodies, Softness spring, float inverseH);
template <uint32_t Points>
void relax(std::span<PointBatch<Points>> batches, Float4* state);

}  // namespace scree
