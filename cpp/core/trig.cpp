#include "core/trig.h"

#include <array>
#include <numbers>

namespace scree {

// Takes off whole quarter turns, and sums the Taylor series on the rest. Within pi / 4 the error is below 1e-12.
Vec2 rotationOf(double angle) {
  constexpr double kQuarter = std::numbers::pi / 2;
  constexpr double kLargeAngle = 1e6;  // radians
  if (std::abs(angle) > kLargeAngle) angle = std::fmod(angle, 4 * kQuarter);
  const double quarters = std::floor(angle * (1 / kQuarter) + 0.5);
  // Adding 0 makes -0 and +0 give the same bits: a pose does not keep the sign of a zero angle.
  const double rest = angle - quarters * kQuarter + 0.0;
  const double square = rest * rest;
  double sin = 1;
  double cos = 1;
#pragma GCC unroll 6
  for (int n = 12; n > 0; n -= 2) {
    sin = 1 - sin * (square * (1.0 / (n * (n + 1))));
    cos = 1 - cos * (square * (1.0 / (n * (n - 1))));
  }
  const auto quadrant = static_cast<unsigned>(static_cast<int>(quarters));
  // Looked up, because in a heap of polygons a branch on the quadrant is a coin toss.
  const std::array cycle{cos, sin * rest, -cos, -(sin * rest)};
  return {cycle[(0U - quadrant) % 4], cycle[(1U - quadrant) % 4]};
}

}  // namespace scree
