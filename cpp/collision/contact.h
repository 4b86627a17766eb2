#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "body/slot.h"
#include "core/vec2.h"

namespace scree {

/// Where two circles, or one and a wall, touch or nearly do. They are named by slot; `a` is dynamic, and less
/// than `b`. The geometry is so cheap that it is not kept.
struct CircleContact {
  uint32_t a;
  uint32_t b;
  /// Of the last substep.
  float normalImpulse;
  float tangentImpulse;

  [[nodiscard]] uint64_t key() const { return (uint64_t{a} << 32U) | b; }
};

/// Where two convex shapes touch or nearly do, at one point or two. `a` is dynamic, and if `b` is too, it has the lower
/// public index: so a contact keeps its sense when slots change. Past the key, each row loads into lanes as one.
/// The arms are as in PointBatch.
struct alignas(16) ConvexContact {
  uint32_t a, b, childA, childB;

  /// From a to b.
  Vec2f normal;
  std::array<float, 2> separations;

  std::array<float, 2> armsA, armsB;

  float tangentArmA, tangentArmB;
  /// What tolerances are shares of.
  float thickness;
  uint32_t pointCount;

  /// Of the last substep.
  std::array<float, 2> normalImpulses;
  float tangentImpulse;
  float unused;

  [[nodiscard]] std::pair<uint64_t, uint64_t> key() const {
    return {(uint64_t{a} << 32U) | b, (uint64_t{childA} << 32U) | childB};
  }
};

/// What a contact or an impact did in a step. The slots are those of that step.
struct ContactResult {
  uint32_t a;
  uint32_t b;
  Vec2f point;
  /// From a to b.
  Vec2f normal;
  /// When the step began.
  float separation;
  /// Along the normal, over the whole step.
  float impulse;

  /// A contact exists a little before its bodies touch.
  [[nodiscard]] bool didTouch() const { return separation <= 0 || impulse > 0; }
};

}  // namespace scree
