// How the surfaces of two bodies combine in a contact, a swept impact or at a wall. A wall has the surface of the body.
// Their table is SCREE_SURFACE_FIELDS.
#pragma once

#include <algorithm>

#include "core/lanes.h"

namespace scree {

/// The geometric mean. Bodies hold the square roots.
template <class Real>
Real mixFriction(Real rootA, Real rootB) {
  return rootA * rootB;
}

/// The larger.
template <class Real>
Real mixRestitution(Real a, Real b) {
  return a < b ? b : a;
}

/// The larger. Times the normal force and the radius of whichever rolls, it bounds a torque; if both roll, the smaller
/// radius counts. A shape that cannot roll has the radius 0.
inline float rollingArm(float resistanceA, float radiusA, float resistanceB, float radiusB) {
  return std::max(resistanceA, resistanceB) *
         (radiusA > 0 && radiusB > 0 ? std::min(radiusA, radiusB) : radiusA + radiusB);
}

}  // namespace scree
