#pragma once

#include <cmath>

namespace scree {

template <class T>
struct Vector2 {
  T x = 0;
  T y = 0;

  friend Vector2 operator+(Vector2 a, Vector2 b) { return {a.x + b.x, a.y + b.y}; }
  friend Vector2 operator-(Vector2 a, Vector2 b) { return {a.x - b.x, a.y - b.y}; }
  friend Vector2 operator-(Vector2 v) { return {-v.x, -v.y}; }
  friend Vector2 operator*(Vector2 v, T factor) { return {v.x * factor, v.y * factor}; }
  friend Vector2 operator/(Vector2 v, T divisor) { return {v.x / divisor, v.y / divisor}; }
  friend bool operator==(Vector2 a, Vector2 b) = default;

  friend T dot(Vector2 a, Vector2 b) { return a.x * b.x + a.y * b.y; }
  friend T cross(Vector2 a, Vector2 b) { return a.x * b.y - a.y * b.x; }
  friend T length(Vector2 v) { return std::sqrt(dot(v, v)); }
  /// The perpendicular: v rotated a quarter turn from +x towards +y.
  friend Vector2 leftOf(Vector2 v) { return {-v.y, v.x}; }
  /// `rotation` is (cos, sin).
  friend Vector2 rotated(Vector2 v, Vector2 rotation) { return v * rotation.x + leftOf(v) * rotation.y; }
  friend Vector2 unrotated(Vector2 v, Vector2 rotation) { return v * rotation.x - leftOf(v) * rotation.y; }
};

using Vec2 = Vector2<double>;
using Vec2f = Vector2<float>;

inline Vec2f narrow(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
inline Vec2 widen(Vec2f v) { return {v.x, v.y}; }

}  // namespace scree
