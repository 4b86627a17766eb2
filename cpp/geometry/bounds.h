#pragma once

#include <limits>

namespace scree {

/// An axis-aligned box. A side at infinity is open, and by default all are.
struct Bounds {
  static constexpr double kOpen = std::numeric_limits<double>::infinity();

  double minX = -kOpen;
  double minY = -kOpen;
  double maxX = kOpen;
  double maxY = kOpen;

  bool operator==(const Bounds&) const = default;

  [[nodiscard]] bool overlaps(const Bounds& other) const {
    return minX <= other.maxX && other.minX <= maxX && minY <= other.maxY && other.minY <= maxY;
  }
};

}  // namespace scree
