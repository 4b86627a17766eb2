#pragma once

#include "body/bodies.h"
#include "body/forces.h"
#include "schema/limits.h"

namespace scree {

/// Bodies nearer than this share of the smaller radius get a contact before they touch, so that one at rest does
/// not flicker on and off.
constexpr float kContactMargin = 0.02F;

/// Under a heavy load, a body that slips gathers speed within a step, and would run into neighbours with which it has
/// no contact. So the margin of one that moves is its travel in this many steps, up to StepContext::maxMargin.
constexpr float kMarginSteps = 30;

/// What the stages of one step agree on.
struct StepContext {
  float dt = 0;
  uint32_t substeps = 0;
  /// The length of a substep.
  float h = 0;
  /// Substeps per second, as the settings promise it. It sets the stiffness of contacts, whatever the length of a step.
  float substepRate = 0;
  /// Share of the smaller thickness; kContactMargin unless loads are heavy.
  float maxMargin = kContactMargin;
  /// (x, y, 0, 0)
  Float4 gravity{};
  /// A length: the speed that gravity gives in a step, times the step.
  float fall = 0;
  float restitutionThreshold = 0;
  /// What the last step's impulses are multiplied by, and how much of that is added to the new ones; see Contacts.
  float warmScale = 0;
  float carry = 0;
  const ForceColumn* impulses = nullptr;
};

/// How a body's (vx, vy, spin) changes in a substep if nothing touches it: v becomes keep * (v + kick). The
/// kick is h times the acceleration, as in leapfrog integration, and `keep` is what damping leaves.
struct FreeMotion {
  Float4 kick;
  Float4 keep;
};

/// On every dynamic body, which saves reading the drive of each.
inline bool onlyGravityActs(const Bodies& bodies, const StepContext& step) {
  return bodies.counts().driven == 0 && step.impulses->isEmpty();
}

/// Of a body that feels gravity alone.
inline FreeMotion freeFall(const StepContext& step) { return {step.gravity * step.h, splat(1.0F)}; }

inline FreeMotion freeMotionOf(const Bodies& bodies, uint32_t slot, const StepContext& step) {
  const Float4 drive = bodies.drive[slot];
  Float4 kick = splatLane<3>(drive) * (step.gravity * step.h);
  if (!step.impulses->isEmpty() && step.impulses->covers(bodies.indexAt[slot])) {
    const Float4 material = bodies.material[slot];
    const float radius = bodies.pose[slot][kRadiusLane];
    const Float4 response{material[0], material[0], material[1] / (radius * radius), 0};
    const Float4 impulse = (*step.impulses)[bodies.indexAt[slot]] / static_cast<float>(step.substeps);
    kick += clampFinite(impulse * response, splat(kOverflowSpeed));
  }
  // Implicit damping, which no step is too long for.
  return {kick, 1.0F / (1.0F + drive * Float4{step.h, step.h, step.h, 0})};
}

}  // namespace scree
