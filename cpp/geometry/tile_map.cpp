#include "geometry/tile_map.h"

namespace scree {
namespace {

constexpr uint32_t kWordBits = Shape::kCellsPerWord;
/// A larger block is seldom empty, and slow to look through.
constexpr uint32_t kMaxCellsToCheck = 64 * 64;

Box boxAround(Float4 x, Float4 y) { return {Float4{minOf(x)[0], minOf(y)[0], minOf(-x)[0], minOf(-y)[0]}}; }

}  // namespace

TileMap::TileMap(const Shape& shape, uint32_t firstChild)
    : localOrigin_(narrow(shape.offset())),
      localRotation_(narrow(rotationOf(shape.angle))),
      size_(static_cast<float>(shape.tileSize)),
      columns_(shape.columns),
      rows_(shape.rows),
      firstChild_(firstChild),
      toWords_(static_cast<uint32_t>(reinterpret_cast<const char*>(shape.words.data()) -
                                     reinterpret_cast<const char*>(this))) {}

void TileMap::place(Vec2f origin, Vec2f rotation) {
  origin_ = origin + rotated(localOrigin_, rotation);
  rotation_ = rotated(localRotation_, rotation);
}

uint32_t TileMap::wordAt(uint32_t word) const {
  const auto* const words = reinterpret_cast<const uint32_t*>(reinterpret_cast<const char*>(this) + toWords_);
  return words[word];
}

bool TileMap::isSolid(uint32_t column, uint32_t row) const {
  const uint32_t cell = row * columns_ + column;
  return column < columns_ && row < rows_ && ((wordAt(cell / kWordBits) >> (cell % kWordBits)) & 1U) != 0;
}

bool TileMap::isEmpty(const Cells& cells) const {
  for (uint32_t row = cells.row; row < cells.endRow; ++row) {
    const uint32_t end = row * columns_ + cells.endColumn;
    for (uint32_t cell = row * columns_ + cells.column; cell < end; cell += kWordBits - cell % kWordBits) {
      const uint32_t bits = wordAt(cell / kWordBits) >> (cell % kWordBits);
      if (bits != 0 && cell + lowestBit(bits) < end) return false;
    }
  }
  return true;
}

void TileMap::cornersOf(const Cells& c, Float4& x, Float4& y) const {
  const Float4 across = __builtin_convertvector((Uint4{c.column, c.endColumn, c.endColumn, c.column}), Float4) * size_;
  const Float4 up = __builtin_convertvector((Uint4{c.row, c.row, c.endRow, c.endRow}), Float4) * size_;
  x = (across * rotation_.x - up * rotation_.y) + origin_.x;
  y = (up * rotation_.x + across * rotation_.y) + origin_.y;
}

Box TileMap::boxOf(const Cells& cells) const {
  Float4 x{};
  Float4 y{};
  cornersOf(cells, x, y);
  return boxAround(x, y);
}

Box TileMap::boxOfChild(uint32_t child) const {
  const uint32_t column = (child - firstChild_) % columns_;
  const uint32_t row = (child - firstChild_) / columns_;
  return boxOf({column, row, column + 1, row + 1});
}

Convex TileMap::child(uint32_t child, ChildScratch& scratch) const {
  const uint32_t column = (child - firstChild_) % columns_;
  const uint32_t row = (child - firstChild_) / columns_;
  Edges4& edges = scratch.edges;
  cornersOf({column, row, column + 1, row + 1}, edges.x, edges.y);
  edges.normalX = Float4{rotation_.y, rotation_.x, -rotation_.y, -rotation_.x};
  edges.normalY = Float4{-rotation_.x, rotation_.y, rotation_.x, -rotation_.y};
  edges.length = splat(size_);

  constexpr std::array<Vec2f, kLanes> kOnward{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  const std::array isSeam{isSolid(column, row - 1), isSolid(column + 1, row), isSolid(column, row + 1),
                          isSolid(column - 1, row)};
  for (uint32_t i = 0; i < kLanes; ++i) {
    scratch.corners[i] = {kOnward[(i + 1) % kLanes], kOnward[i], !isSeam[i] && !isSeam[(i + 3) % kLanes], isSeam[i]};
  }
  return {&edges, kLanes, 0, scratch.corners.data(), rotation_};
}

void TileMap::forEachChildOverlapping(Box box, VisitChild visit) const {
  Box onMap = Box::none();
  for (const Vec2f corner :
       {box.low(), box.high(), Vec2f{box.low().x, box.high().y}, Vec2f{box.high().x, box.low().y}}) {
    onMap = onMap.joined(Box::around(toMap(corner)));
  }
  // Covers the rounding of the transform to the map and back.
  const float farthest = -minOf(min(box.sides, -box.sides))[0] + std::abs(origin_.x) + std::abs(origin_.y);
  onMap = onMap.grown(0x1p-20F * farthest / size_);
  const auto clamped = [](float at, uint32_t end) {
    return static_cast<uint32_t>(std::clamp(at, 0.0F, static_cast<float>(end)));
  };
  const Cells cells{clamped(onMap.low().x, columns_), clamped(onMap.low().y, rows_),
                    clamped(onMap.high().x + 1, columns_), clamped(onMap.high().y + 1, rows_)};
  for (uint32_t row = cells.row; row < cells.endRow; ++row) {
    for (uint32_t column = cells.column; column < cells.endColumn; ++column) {
      if (isSolid(column, row)) visit(firstChild_ + row * columns_ + column);
    }
  }
}

void TileMap::forEachChild(WantsBox wanted, VisitChild visit, Vec2f focus) const {
  forEachChildIn({0, 0, columns_, rows_}, wanted, visit, toMap(focus));
}

void TileMap::forEachChildIn(const Cells& cells, WantsBox wanted, VisitChild visit, Vec2f focus) const {
  const uint32_t width = cells.endColumn - cells.column;
  const uint32_t height = cells.endRow - cells.row;
  if (!wanted(boxOf(cells)) || (width * height <= kMaxCellsToCheck && isEmpty(cells))) return;
  if (width * height == 1) {
    visit(firstChild_ + cells.row * columns_ + cells.column);
    return;
  }
  Cells low = cells;
  Cells high = cells;
  bool isHighNearer = false;
  if (width > height) {
    low.endColumn = high.column = cells.column + width / 2;
    isHighNearer = focus.x > static_cast<float>(high.column);
  } else {
    low.endRow = high.row = cells.row + height / 2;
    isHighNearer = focus.y > static_cast<float>(high.row);
  }
  forEachChildIn(isHighNearer ? high : low, wanted, visit, focus);
  forEachChildIn(isHighNearer ? low : high, wanted, visit, focus);
}

}  // namespace scree
