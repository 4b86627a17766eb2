// One body against something that does not move, outside the solver: for a body that was too fast for a contact.
#pragma once

#include "body/step_context.h"

namespace scree {

/// How far the figure reaches from its pivot along a direction in its own frame.
float extentOf(const Figure& figure, Vec2f direction);

/// From the pivot to where a wall across that direction would meet the figure, in its own frame. Along a flat side,
/// that is the place nearest to the pivot.
Vec2f leverOf(const Figure& figure, Vec2f direction);

struct Impact {
  /// Towards the obstacle.
  Vec2f normal;
  /// From the pivot to the point of impact.
  Vec2f lever;
  /// How far the body had gone past that point along the normal, and has been taken back.
  float overshoot;
  /// The obstacle's, as in Bodies.
  Float4 material;
};

struct Blow {
  /// Along the normal.
  float impulse = 0;
  /// 0 if it was too slow to bounce.
  float restitution = 0;
};

/// Changes the body's velocity, with restitution and friction. `rebounds` says that the caller will take the body back
/// from the point of impact too, by the overshoot times the restitution.
Blow strike(Bodies& bodies, uint32_t slot, const Impact& impact, bool rebounds, const StepContext& step);

}  // namespace scree
