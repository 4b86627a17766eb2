#include "geometry/shape.h"

namespace scree {

Shape ShapeList::take() {
  const ShapeHead& head = heads.front();
  const Shape shape{head, points.first(head.pointCount), words.first(head.wordCount)};
  *this = {heads.subspan(1), points.subspan(head.pointCount), words.subspan(head.wordCount)};
  return shape;
}

void forEachPiece(ShapeList list, Callback<void(const Piece&)> visit) {
  while (!list.empty()) {
    const Shape shape = list.take();
    if (shape.type == ShapeType::tiles) continue;
    Piece piece(shape);
    do visit(piece);
    while (piece.advance());
  }
}

void forEachTileMap(ShapeList list, Callback<void(const Shape&)> visit) {
  while (!list.empty()) {
    const Shape shape = list.take();
    if (shape.type == ShapeType::tiles) visit(shape);
  }
}

Piece::Piece(const Shape& shape) : shape_(shape), rotation_(rotationOf(shape.angle)), rest_(shape.words) {
  for (uint32_t i = 2; i < shape.pointCount; ++i) {
    winding_ += cross(shape.points[i - 1] - shape.points[0], shape.points[i] - shape.points[0]);
  }
}

bool Piece::advance() {
  if (shape_.type == ShapeType::polygon) rest_ = rest_.subspan(1 + count());
  return !rest_.empty();
}

uint32_t Piece::count() const {
  switch (shape_.type) {
    case ShapeType::circle: return 1;
    case ShapeType::capsule: return shape_.length > 0 ? 2 : 1;
    case ShapeType::box: return 4;
    case ShapeType::polygon:
    case ShapeType::tiles: break;
  }
  return rest_[0];
}

double Piece::radius() const {
  switch (shape_.type) {
    case ShapeType::circle: return shape_.radius;
    case ShapeType::capsule: return shape_.capsuleRadius;
    case ShapeType::box:
    case ShapeType::polygon:
    case ShapeType::tiles: break;
  }
  return 0;
}

Vec2 Piece::unplaced(uint32_t i) const {
  switch (shape_.type) {
    case ShapeType::circle: return {};
    case ShapeType::capsule: return {(i == 0 ? -0.5 : 0.5) * shape_.length, 0};
    case ShapeType::box: return {(i == 1 || i == 2 ? 0.5 : -0.5) * shape_.width, (i < 2 ? -0.5 : 0.5) * shape_.height};
    case ShapeType::polygon:
    case ShapeType::tiles: break;
  }
  return shape_.points[pointNumber(i)];
}

bool Piece::isSeam(uint32_t edge) const {
  if (!hasSeams()) return false;
  const uint32_t from = pointNumber(edge);
  const uint32_t to = pointNumber((edge + 1) % count());
  return (from + 1) % shape_.pointCount != to && (to + 1) % shape_.pointCount != from;
}

Corner Piece::corner(uint32_t i) const {
  const uint32_t points = shape_.pointCount;
  const auto towards = [&](uint32_t steps) {
    const Vec2 offset = shape_.points[(pointNumber(i) + steps) % points] - unplaced(i);
    return rotated(offset / length(offset), rotation_);
  };
  const Vec2 back = towards(points - 1);
  const Vec2 onward = towards(1);
  return {narrow(back), narrow(onward), cross(onward, back) * winding_ > 0, isSeam(i)};
}

}  // namespace scree
