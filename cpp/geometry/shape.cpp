#include "geometry/shape.h"

namespace scree {

Shape Shape::take(ShapeList& list) {
  Shape shape{
      static_cast<ShapeKind>(static_cast<int>(list[0])), {list[1], list[2]}, list[3], list[4], list[5], {}, {}, 0, {}};
  list = list.subspan(kHeadLength);
  if (shape.kind == ShapeKind::polygon) {
    shape.outline = list.first(static_cast<size_t>(shape.first));
    shape.pieces = list.subspan(shape.outline.size(), static_cast<size_t>(shape.second));
    list = list.subspan(shape.outline.size() + shape.pieces.size());
  } else if (shape.kind == ShapeKind::tiles) {
    shape.tileSize = list[0];
    shape.cells = list.subspan(1, static_cast<size_t>(std::ceil(shape.first * shape.second / kCellsPerWord)));
    list = list.subspan(1 + shape.cells.size());
  }
  return shape;
}

bool isCircle(ShapeList list) {
  const Shape shape = Shape::take(list);
  return list.empty() && shape.kind == ShapeKind::circle && shape.offset == Vec2{};
}

void forEachPiece(ShapeList list, Callback<void(const Piece&)> visit) {
  while (!list.empty()) {
    const Shape shape = Shape::take(list);
    if (shape.kind == ShapeKind::tiles) continue;
    Piece piece(shape);
    do visit(piece);
    while (piece.advance());
  }
}

void forEachTileMap(ShapeList list, Callback<void(const Shape&)> visit) {
  while (!list.empty()) {
    const Shape shape = Shape::take(list);
    if (shape.kind == ShapeKind::tiles) visit(shape);
  }
}

Piece::Piece(const Shape& shape) : shape_(shape), rotation_(rotationOf(shape.angle)), rest_(shape.pieces) {
  for (uint32_t i = 2; i < shape.pointCount(); ++i) {
    winding_ += cross(shape.point(i - 1) - shape.point(0), shape.point(i) - shape.point(0));
  }
}

bool Piece::advance() {
  if (shape_.kind == ShapeKind::polygon) rest_ = rest_.subspan(1 + count());
  return !rest_.empty();
}

uint32_t Piece::count() const {
  switch (shape_.kind) {
    case ShapeKind::circle: return 1;
    case ShapeKind::capsule: return shape_.first > 0 ? 2 : 1;
    case ShapeKind::box: return 4;
    case ShapeKind::polygon:
    case ShapeKind::tiles: break;
  }
  return static_cast<uint32_t>(rest_[0]);
}

double Piece::radius() const {
  switch (shape_.kind) {
    case ShapeKind::circle: return shape_.first;
    case ShapeKind::capsule: return shape_.second;
    case ShapeKind::box:
    case ShapeKind::polygon:
    case ShapeKind::tiles: break;
  }
  return 0;
}

Vec2 Piece::unplaced(uint32_t i) const {
  switch (shape_.kind) {
    case ShapeKind::circle: return {};
    case ShapeKind::capsule: return {(i == 0 ? -0.5 : 0.5) * shape_.first, 0};
    case ShapeKind::box: return {(i == 1 || i == 2 ? 0.5 : -0.5) * shape_.first, (i < 2 ? -0.5 : 0.5) * shape_.second};
    case ShapeKind::polygon:
    case ShapeKind::tiles: break;
  }
  return shape_.point(pointNumber(i));
}

bool Piece::isSeam(uint32_t edge) const {
  if (!hasSeams()) return false;
  const uint32_t from = pointNumber(edge);
  const uint32_t to = pointNumber((edge + 1) % count());
  return (from + 1) % shape_.pointCount() != to && (to + 1) % shape_.pointCount() != from;
}

Corner Piece::corner(uint32_t i) const {
  const uint32_t points = shape_.pointCount();
  const auto towards = [&](uint32_t steps) {
    const Vec2 offset = shape_.point((pointNumber(i) + steps) % points) - unplaced(i);
    return rotated(offset / length(offset), rotation_);
  };
  const Vec2 back = towards(points - 1);
  const Vec2 onward = towards(1);
  return {narrow(back), narrow(onward), cross(onward, back) * winding_ > 0, isSeam(i)};
}

}  // namespace scree
