#pragma once

#include "core/column.h"
#include "core/status.h"
#include "core/vec2.h"

namespace scree {

/// Circles, or axis-aligned boxes, as a caller's columns of doubles.
struct Items {
  uint32_t count = 0;
  double* x = nullptr;
  double* y = nullptr;
  bool areBoxes = false;
  /// For circles, both are the radius.
  Column width, height;

  [[nodiscard]] Vec2 centre(uint32_t i) const { return {x[i], y[i]}; }
  [[nodiscard]] Vec2 halfSize(uint32_t i) const { return Vec2{width[i], height[i]} * (areBoxes ? 0.5 : 1); }
};

/// Names the first entry that is not finite, or is a negative size.
Status checkItems(const Items& items);

/// The length of a vector whose square may be past the range of a double.
double safeLength(Vec2 v);

/// Items that only touch do not.
bool doOverlap(const Items& items, uint32_t i, uint32_t j);

}  // namespace scree
