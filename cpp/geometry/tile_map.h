#pragma once

#include <array>

#include "core/callback.h"
#include "geometry/shape.h"

namespace scree {

/// Room for a child that is made when it is asked for.
struct ChildScratch {
  Edges4 edges;
  std::array<Corner, kLanes> corners;
};

using WantsBox = Callback<bool(Box)>;
using VisitChild = Callback<void(uint32_t)>;

/// A `tiles` shape within a CompoundShape. It keeps one bit for each cell, and makes a square child of a solid one on
/// demand, whose sides towards solid neighbours are seams. A cell's child number is `firstChild` plus its own, row by
/// row.
class TileMap {
 public:
  /// `shape` lies in the same block of memory.
  TileMap(const Shape& shape, uint32_t firstChild);
  void place(Vec2f origin, Vec2f rotation);

  [[nodiscard]] uint32_t firstChild() const { return firstChild_; }
  [[nodiscard]] Box box() const { return boxOf({0, 0, columns_, rows_}); }
  [[nodiscard]] Box boxOfChild(uint32_t child) const;
  [[nodiscard]] Convex child(uint32_t child, ChildScratch& scratch) const;

  /// In ascending order.
  void forEachChildOverlapping(Box box, VisitChild visit) const;
  /// By halving, the half nearer to `focus` first.
  void forEachChild(WantsBox wanted, VisitChild visit, Vec2f focus) const;

 private:
  /// The ends are not included.
  struct Cells {
    uint32_t column, row, endColumn, endRow;
  };

  [[nodiscard]] uint32_t wordAt(uint32_t word) const;
  /// A number below 0 wraps round, and is outside.
  [[nodiscard]] bool isSolid(uint32_t column, uint32_t row) const;
  [[nodiscard]] bool isEmpty(const Cells& cells) const;
  /// In units of cells.
  [[nodiscard]] Vec2f toMap(Vec2f point) const { return unrotated(point - origin_, rotation_) / size_; }
  /// Anticlockwise from the lowest corner. Cells that share a corner get the same bits for it.
  void cornersOf(const Cells& cells, Float4& x, Float4& y) const;
  [[nodiscard]] Box boxOf(const Cells& cells) const;
  void forEachChildIn(const Cells& cells, WantsBox wanted, VisitChild visit, Vec2f focus) const;

  Vec2f localOrigin_;
  Vec2f localRotation_;
  Vec2f origin_;
  Vec2f rotation_;
  float size_;
  uint32_t columns_;
  uint32_t rows_;
  uint32_t firstChild_;
  /// In bytes from here.
  uint32_t toWords_;
};

}  // namespace scree
