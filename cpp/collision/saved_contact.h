// Contacts in a snapshot. Bodies are named by slot, which is their place in it; see slot.h for the bounds and cliffs.
#pragma once

#include "archive/archive.h"
#include "collision/contact.h"

namespace scree {

struct SavedConvexContact {
  uint32_t a, b, childA, childB;
  /// 0 in a sleeping contact between circles.
  uint32_t pointCount;
  float normalX, normalY;
  std::array<float, 2> armsA, normalImpulses;
  float tangentImpulse;

  static SavedConvexContact of(const ConvexContact& c) {
    const auto both = [](const std::array<float, 2>& v) { return std::array{finiteOrZero(v[0]), finiteOrZero(v[1])}; };
    return {c.a,
            c.b,
            c.childA,
            c.childB,
            c.pointCount,
            finiteOrZero(c.normal.x),
            finiteOrZero(c.normal.y),
            both(c.armsA),
            both(c.normalImpulses),
            finiteOrZero(c.tangentImpulse)};
  }

  /// With only what a warm start reads.
  [[nodiscard]] ConvexContact load(ArchiveReader& in, uint32_t bodyCount) const;
};

inline bool isPairOf(uint32_t bodyCount, uint32_t a, uint32_t b) {
  return a < bodyCount && a != b && (b < bodyCount || b >= kFirstWall);
}

inline ConvexContact SavedConvexContact::load(ArchiveReader& in, uint32_t bodyCount) const {
  in.require(isPairOf(bodyCount, a, b) && pointCount <= 2);
  in.requireWithin(
      std::array{normalX, normalY, armsA[0], armsA[1], normalImpulses[0], normalImpulses[1], tangentImpulse});
  return {a, b, childA,     childB,         {normalX, normalY}, {}, armsA, {}, 0,
          0, 0, pointCount, normalImpulses, tangentImpulse,     0};
}

}  // namespace scree
