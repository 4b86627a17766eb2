#pragma once

#include <limits>

#include "geometry/bounds.h"
#include "geometry/circle.h"

namespace scree {

constexpr float kInfinity = std::numeric_limits<float>::infinity();

/// An axis-aligned box in one register. With the far sides negated, one minimum joins two boxes.
struct Box {
  /// (minX, minY, -maxX, -maxY)
  Float4 sides;

  static Box none() { return {splat(kInfinity)}; }
  static Box around(Vec2f point) { return {Float4{point.x, point.y, -point.x, -point.y}}; }
  static Box around(Disc disc) { return {lowHalves(disc, -disc) - splatLane<kRadiusLane>(disc)}; }

  [[nodiscard]] Box grown(float by) const { return {sides - by}; }
  [[nodiscard]] Box joined(Box other) const { return {min(sides, other.sides)}; }
  /// Whether they overlap or touch.
  [[nodiscard]] bool overlaps(Box other) const { return all(sides <= -swapHalves(other.sides)); }

  [[nodiscard]] Vec2f low() const { return {sides[0], sides[1]}; }
  [[nodiscard]] Vec2f high() const { return {-sides[2], -sides[3]}; }
  [[nodiscard]] Vec2f centre() const { return (low() + high()) * 0.5F; }
  /// Width plus height.
  [[nodiscard]] float halfPerimeter() const { return -((sides[0] + sides[2]) + (sides[1] + sides[3])); }
  [[nodiscard]] Bounds bounds() const { return {low().x, low().y, high().x, high().y}; }
};

/// Four boxes in lanes.
struct Boxes4 {
  Float4 minX, minY, minusMaxX, minusMaxY;

  static Boxes4 of(Box a, Box b, Box c, Box d) {
    const Transposed lanes = transpose(a.sides, b.sides, c.sides, d.sides);
    return {lanes.x, lanes.y, lanes.z, lanes.w};
  }

  Box operator[](uint32_t lane) const {
    return {Float4{laneOf(minX, lane), laneOf(minY, lane), laneOf(minusMaxX, lane), laneOf(minusMaxY, lane)}};
  }

  void set(uint32_t lane, Box box) {
    minX[lane] = box.sides[0];
    minY[lane] = box.sides[1];
    minusMaxX[lane] = box.sides[2];
    minusMaxY[lane] = box.sides[3];
  }

  /// Bit i is set if box i meets `box`.
  [[nodiscard]] uint32_t overlapping(Box box) const {
    const Float4 limit = -box.sides;
    return laneBits((minX <= splatLane<2>(limit)) & (minY <= splatLane<3>(limit)) & (minusMaxX <= splatLane<0>(limit)) &
                    (minusMaxY <= splatLane<1>(limit)));
  }
};

}  // namespace scree
