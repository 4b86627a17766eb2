// The impact of one body on something immovable, resolved outside the solver: for a body too fast for a contact.
#pragma once

#include "body/step_context.h"

namespace scree {

/// The support distance: how far the shape reaches from its centre of mass along a direction in its own frame.
float extentOf(const CompoundShape& compound, Vec2f direction);

/// From the centre of mass to where a wall with that normal would touch the shape, in its own frame. On a flat side,
/// that is the point nearest to the centre of mass.
Vec2f anchorArmOf(const CompoundShape& compound, Vec2f direction);

struct Impact {
  /// Towards the obstacle.
  Vec2f normal;
  /// From the centre of mass to the point of impact.
  Vec2f anchorArm;
  /// How far the body had gone past that point along the normal, and has been taken back.
  float overshoot;
  /// The obstacle's, as in Bodies::material.
  Float4 material;
};

struct ImpactImpulse {
  /// Along the normal.
  float impulse = 0;
  /// 0 if it was too slow to bounce.
  float restitution = 0;
};

/// Changes the body's velocity, with restitution and friction. `rebounds` says that the caller will also move the body
/// back from the point of impact, by the overshoot times the restitution.
ImpactImpulse resolveImpact(Bodies& bodies, uint32_t slot, const Impact& impact, bool rebounds,
                            const StepContext& step);

}  // namespace scree
