#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "core/vec2.h"

namespace scree {

/// The four sides of the bounds count as bodies in the highest slots, and so sort last.
constexpr uint32_t kFirstWall = UINT32_MAX - 4;
/// After them comes a place in the world that is no body: the fixed end of a link, or the edge of a cliff.
constexpr uint32_t kNowhere = UINT32_MAX;

/// Where two round bodies, or one and a wall, touch or nearly do. They are named by slot; `a` is dynamic, and less
/// than `b`. The geometry is so cheap that it is not kept.
struct Contact {
  uint32_t a;
  uint32_t b;
  /// Of the last substep.
  float normalImpulse;
  float tangentImpulse;

  [[nodiscard]] uint64_t key() const { return (uint64_t{a} << 32U) | b; }
};

/// Where two convex parts touch or nearly do, at one point or two. `a` is dynamic, and if `b` is too, it has the lower
/// public index: so a contact keeps its sense when slots change. Past the key, each row loads into lanes as one.
/// An arm is the lever of an impulse about the body's pivot, as a share of its bounding radius.
struct alignas(16) PartContact {
  uint32_t a, b, partA, partB;

  /// From a to b.
  Vec2f normal;
  std::array<float, 2> gaps;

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
    return {(uint64_t{a} << 32U) | b, (uint64_t{partA} << 32U) | partB};
  }
};

/// What a contact or an impact did in a step. The slots are those of that step.
struct Touch {
  uint32_t a;
  uint32_t b;
  Vec2f point;
  /// From a to b.
  Vec2f normal;
  /// When the step began.
  float gap;
  /// Along the normal, over the whole step.
  float impulse;

  /// A contact exists a little before its bodies touch.
  [[nodiscard]] bool didTouch() const { return gap <= 0 || impulse > 0; }
};

}  // namespace scree
