#include "body/shape_checks.h"

#include "body/checks.h"

namespace scree {
namespace {

constexpr double kMaxPoints = 4096;
/// Along each side.
constexpr double kMaxTiles = 4096;
constexpr Status kMalformed{Fault::invalidArgument, "shape", "a well-formed list of shapes"};

bool isWhole(double value, double lowest, double highest) {
  return value >= lowest && value <= highest && value == std::floor(value);
}

/// It turns left at every vertex, and goes round once.
bool isConvex(const Shape& shape, std::span<const double> numbers) {
  const auto point = [&](size_t i) { return shape.point(static_cast<size_t>(numbers[i % numbers.size()])); };
  uint32_t rises = 0;
  for (size_t i = 0; i < numbers.size(); ++i) {
    const Vec2 in = point(i + 1) - point(i);
    const Vec2 out = point(i + 2) - point(i + 1);
    if (!(cross(in, out) > 0)) return false;
    rises += in.y <= 0 && out.y > 0 ? 1 : 0;
  }
  return rises == 1;
}

Status checkPolygon(const Shape& shape) {
  if (shape.pointCount() > kMaxPoints)
    return {Fault::limit, "shape.points.length", "at most 4096 points", shape.first / 2};
  for (const double coordinate : shape.outline) {
    if (const Status status = kCoordinateRange.check("shape.points", coordinate); status.failed()) return status;
  }
  for (uint32_t i = 0; i < shape.pointCount(); ++i) {
    if (!(length(shape.point((i + 1) % shape.pointCount()) - shape.point(i)) > 0)) return kMalformed;
  }
  const auto isPoint = [&](double number) { return isWhole(number, 0, shape.pointCount() - 1); };
  for (std::span<const double> rest = shape.pieces; !rest.empty();) {
    if (!isWhole(rest[0], 3, static_cast<double>(rest.size() - 1))) return kMalformed;
    const std::span<const double> numbers = rest.subspan(1, static_cast<size_t>(rest[0]));
    if (!std::ranges::all_of(numbers, isPoint) || !isConvex(shape, numbers)) return kMalformed;
    rest = rest.subspan(1 + numbers.size());
  }
  return {};
}

Status checkTiles(const Shape& shape) {
  const auto isWord = [](double word) { return isWhole(word, 0, UINT32_MAX); };
  const double lastBits = std::fmod(shape.first * shape.second - 1, Shape::kCellsPerWord) + 1;
  if (!std::ranges::all_of(shape.cells, isWord) ||
      shape.cells.back() >= static_cast<double>(uint64_t{1} << static_cast<uint32_t>(lastBits)))
    return kMalformed;
  return firstFault(
      {kRadiusRange.check("shape.size", shape.tileSize),
       kRadiusRange.check("the extent of the tiles", std::max(shape.first, shape.second) * shape.tileSize)});
}

Status checkSizes(const Shape& shape) {
  switch (shape.kind) {
    case ShapeKind::circle: return kRadiusRange.check("shape.radius", shape.first);
    case ShapeKind::box:
      return firstFault(
          {kRadiusRange.check("shape.width", shape.first), kRadiusRange.check("shape.height", shape.second)});
    case ShapeKind::polygon: return checkPolygon(shape);
    case ShapeKind::tiles: return checkTiles(shape);
    case ShapeKind::capsule: break;
  }
  // Either may be 0, but not both.
  const auto check = [](const char* name, double size) {
    return size > 0 ? kRadiusRange.check(name, size) : kDistanceRange.check(name, size);
  };
  if (shape.first == 0 && shape.second == 0)
    return {Fault::invalidArgument, "shape.radius", "above 0 if the length is 0"};
  return firstFault({check("shape.length", shape.first), check("shape.radius", shape.second)});
}

bool startsWithShape(ShapeList list) {
  if (list.size() < Shape::kHeadLength || !isWhole(list[0], 0, kShapeKinds - 1)) return false;
  const auto room = static_cast<double>(list.size() - Shape::kHeadLength);
  if (list[0] == static_cast<int>(ShapeKind::tiles)) {
    return isWhole(list[4], 1, kMaxTiles) && isWhole(list[5], 1, kMaxTiles) &&
           list[4] * list[5] <= (room - 1) * Shape::kCellsPerWord;
  }
  if (list[0] != static_cast<int>(ShapeKind::polygon)) return true;
  return isWhole(list[4] / 2, 3, room / 2) && isWhole(list[5], 4, room - list[4]);
}

}  // namespace

Status checkShapes(ShapeList list) {
  if (list.empty()) return kMalformed;
  for (int32_t entry = 0; !list.empty(); ++entry) {
    if (!startsWithShape(list)) return kMalformed;
    const Shape shape = Shape::take(list);
    Status status = firstFault({kCoordinateRange.check("shape.x", shape.offset.x),
                                kCoordinateRange.check("shape.y", shape.offset.y),
                                kCoordinateRange.check("shape.angle", shape.angle), checkSizes(shape)});
    status.entry = entry == 0 && list.empty() ? -1 : entry;
    if (status.failed()) return status;
  }
  return {};
}

}  // namespace scree
