// Shapes as a caller describes them: a list of doubles, so that one copy takes them in, keeps them and gives them back.
// Each shape is [kind, x, y, angle, first, second], where the last two are
//   circle: radius, 0      box: width, height      capsule: length, radius
//   polygon: the lengths of two lists that follow. One is the outline, x0, y0, x1, y1, ... The other is its convex
//   pieces, each a count and that many numbers of points, anticlockwise with y up.
//   tiles: columns, rows. The size of a tile follows, and then the cells, row by row, as the bits of whole numbers.
#pragma once

#include <cstdint>
#include <span>

#include "core/callback.h"
#include "core/trig.h"
#include "geometry/convex.h"

namespace scree {

enum class ShapeKind : uint8_t { circle, box, capsule, polygon, tiles };
constexpr int kShapeKinds = 5;

using ShapeList = std::span<const double>;

struct Shape {
  static constexpr size_t kHeadLength = 6;
  static constexpr uint32_t kCellsPerWord = 32;

  ShapeKind kind;
  Vec2 offset;
  double angle;
  double first;
  double second;
  std::span<const double> outline;
  std::span<const double> pieces;
  double tileSize;
  std::span<const double> cells;

  /// Reads one from the front of a list that has been checked, and leaves the rest.
  static Shape take(ShapeList& list);

  [[nodiscard]] uint32_t pointCount() const { return static_cast<uint32_t>(outline.size() / 2); }
  [[nodiscard]] Vec2 point(size_t i) const { return {outline[2 * i], outline[2 * i + 1]}; }
};

/// Whether the list is one circle on the origin, which needs no CompoundShape.
bool isCircle(ShapeList list);

/// A convex piece of a shape, in the body's frame and in doubles.
class Piece {
 public:
  explicit Piece(const Shape& shape);
  /// Goes on to the next of a polygon's pieces; false if there is none.
  bool advance();

  [[nodiscard]] uint32_t count() const;
  [[nodiscard]] double radius() const;
  [[nodiscard]] Vec2 vertex(uint32_t i) const { return shape_.offset + rotated(unplaced(i), rotation_); }
  /// From vertex i to the next. Unlike their difference, it keeps its precision far from the origin.
  [[nodiscard]] Vec2 edge(uint32_t i) const { return rotated(unplaced((i + 1) % count()) - unplaced(i), rotation_); }

  [[nodiscard]] bool hasSeams() const { return shape_.kind == ShapeKind::polygon && count() < shape_.pointCount(); }
  [[nodiscard]] bool isSeam(uint32_t edge) const;
  /// Only if it has seams.
  [[nodiscard]] Corner corner(uint32_t i) const;

 private:
  [[nodiscard]] Vec2 unplaced(uint32_t i) const;
  [[nodiscard]] uint32_t pointNumber(uint32_t i) const { return static_cast<uint32_t>(rest_[1 + i]); }

  Shape shape_;
  Vec2 rotation_;
  /// This piece and those after it.
  std::span<const double> rest_;
  /// Positive if the outline is anticlockwise.
  double winding_ = 0;
};

/// Tiles have no pieces.
void forEachPiece(ShapeList list, Callback<void(const Piece&)> visit);
void forEachTileMap(ShapeList list, Callback<void(const Shape&)> visit);

}  // namespace scree
