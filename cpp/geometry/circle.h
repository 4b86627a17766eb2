#pragma once

#include <algorithm>
#include <span>

#include "core/hash.h"
#include "core/lanes.h"
#include "core/vec2.h"

namespace scree {

/// (x, y, anything, radius). The spare lane lets a body's pose serve as its bounding disc without a copy.
using Disc = Float4;
constexpr int kRadiusLane = 3;

inline Vec2f centreOf(Disc disc) { return {disc[0], disc[1]}; }

/// The minimum and the maximum of each lane.
struct DiscRange {
  Float4 low, high;
};
/// Needs at least one disc.
DiscRange rangeOf(std::span<const Disc> discs);

/// Whether the separation between them is less than `margin` times the smaller radius.
inline bool areNear(Disc a, Disc b, float margin) {
  const Vec2f between = centreOf(b) - centreOf(a);
  const float reach = (a[kRadiusLane] + b[kRadiusLane]) + margin * std::min(a[kRadiusLane], b[kRadiusLane]);
  return dot(between, between) < reach * reach;
}

/// Four manifolds of one point each. The normal points from a to b; the separation is negative where they overlap.
struct CircleManifolds {
  Float4 normalX, normalY, separation, smallerRadius;
};

/// Concentric circles have no normal, so they get an arbitrary one from a hash of their keys.
inline CircleManifolds collideCircles(const Transposed& a, const Transposed& b, const uint32_t* keysA,
                                      const uint32_t* keysB) {
  Float4 dx = b.x - a.x;
  Float4 dy = b.y - a.y;
  const Float4 smallerRadius = min(a.w, b.w);
  const Float4 distance = sqrt(dx * dx + dy * dy);
  Float4 length = distance;
  // Far below the radius but above 0, where squares would lose their precision to underflow.
  const Mask4 concentric = distance <= smallerRadius * 0x1p-24F;
  if (any(concentric)) [[unlikely]] {
    for (uint32_t lane = 0; lane < kLanes; ++lane) {
      if (concentric[lane] == 0) continue;
      const uint32_t bits = hashPair(keysA[lane], keysB[lane]);
      dx[lane] = static_cast<float>(bits & 0xFFFFU) - 32767.5F;
      dy[lane] = static_cast<float>(bits >> 16U) - 32767.5F;
    }
    length = sqrt(dx * dx + dy * dy);
  }
  return {dx / length, dy / length, distance - (a.w + b.w), smallerRadius};
}

}  // namespace scree
