#pragma once

#include <array>
#include <cstdint>

#include "core/vec2.h"

namespace scree {

/// A link as the solver takes it: the distance between two ends stays from `low` to `high`. If both are 0 it is a pin.
/// A spring with stops makes two rows.
struct LinkRow {
  static constexpr float kNoLimit = 1e15F;

  /// Slots. `a` is awake; `b` may be kNowhere.
  uint32_t a = 0;
  uint32_t b = 0;
  uint32_t link = 0;
  bool isStop = false;
  /// Both ends are on pivots, and it is no pin: so it fits a RodBatch.
  bool turnsNothing = false;
  /// From the pivot, in the body's frame. For kNowhere, the point in the world.
  Vec2f leverA{};
  Vec2f leverB{};
  float low = 0;
  float high = 0;
  /// 0 if it is rigid.
  float hertz = 0;
  float dampingRatio = 0;
};

/// What a link's rows leave for the next step.
struct LinkLoad {
  enum Impulse : uint8_t { along, across, againstStops };
  enum Force : uint8_t { inLink, inStops };

  /// Of the last substep.
  std::array<float, 3> impulses;
  /// Mean tension over the last step.
  std::array<float, 2> forces;
};

}  // namespace scree
