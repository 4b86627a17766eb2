#pragma once

#include <cstddef>

#include "geometry/mass_data.h"
#include "geometry/tile_map.h"

namespace scree {

/// The geometry of a body that is not one centred circle: its convex parts in its own frame, and the one copy of them
/// in the world that contacts and queries read. It is the head of one block of memory, which holds no pointer and so
/// can be moved as bytes.
///
/// The parts form a binary tree with no nodes of its own: a run of parts splits at its middle one, which holds the
/// box of the run.
class alignas(Float4) Figure {
 public:
  /// Where each stretch of the block starts, in bytes from the head. What a step reads comes first.
  struct Layout {
    uint32_t partCount = 0;
    uint32_t mapCount = 0;
    uint32_t worldEdges = 0;
    uint32_t localEdges = 0;
    uint32_t maps = 0;
    uint32_t measure = 0;
    uint32_t shapes = 0;
    uint32_t corners = 0;
    /// A multiple of the alignment; 0 if the shapes are too many for any memory.
    uint32_t bytes = 0;
  };

  static Layout layOut(ShapeList shapes);
  /// Builds it in `block`, on the origin.
  static Figure& create(std::byte* block, const Layout& layout, ShapeList shapes, const Measure& measure);

  /// Transforms the parts to the world.
  void place(Vec2f origin, Vec2f turn);

  /// Where it was placed.
  [[nodiscard]] Vec2f origin() const { return origin_; }
  [[nodiscard]] Vec2f turn() const { return turn_; }
  [[nodiscard]] Box box() const { return box_; }

  /// Without tiles, which are numbered after these.
  [[nodiscard]] uint32_t partCount() const { return layout_.partCount; }
  [[nodiscard]] bool isOnePart() const { return layout_.partCount == 1 && layout_.mapCount == 0; }
  [[nodiscard]] Convex part(uint32_t i, PartScratch& scratch) const {
    return i < partCount() ? partIn(layout_.worldEdges, i) : mapOf(i).part(i, scratch);
  }
  [[nodiscard]] Convex localPart(uint32_t i) const { return partIn(layout_.localEdges, i); }
  [[nodiscard]] Box boxOfPart(uint32_t i) const { return i < partCount() ? parts()[i].box : mapOf(i).boxOfPart(i); }

  /// Visits the numbers of the parts whose box passes `wanted`, as all boxes around it must. Tiles come roughly
  /// nearest to `focus` first.
  void forEachPart(WantsBox wanted, VisitPart visit, Vec2f focus) const;
  /// In ascending order. It may visit a few tiles more.
  void forEachPartMeeting(Box box, VisitPart visit) const;

  [[nodiscard]] uint32_t bytes() const { return layout_.bytes; }
  [[nodiscard]] const Measure& measure() const { return *at<Measure>(layout_.measure); }
  [[nodiscard]] ShapeList shapes() const { return {at<double>(layout_.shapes), at<double>(layout_.corners)}; }

  /// The point that the body turns about, in its own frame.
  Vec2f pivot;
  /// As in measure(), nearer to hand.
  float thickness = 0;
  /// A hash of the shapes, from 1 to 2^31 - 1.
  uint32_t stamp = 0;

 private:
  static constexpr uint32_t kNoCorners = UINT32_MAX;

  struct Part {
    Box box;
    /// Of the run that splits here.
    Box runBox;
    uint32_t firstBlock;
    uint32_t count;
    float radius;
    uint32_t firstCorner;
  };

  template <class T>
  [[nodiscard]] const T* at(uint32_t offset) const {
    return reinterpret_cast<const T*>(reinterpret_cast<const std::byte*>(this) + offset);
  }
  template <class T>
  [[nodiscard]] T* at(uint32_t offset) {
    return reinterpret_cast<T*>(reinterpret_cast<std::byte*>(this) + offset);
  }
  [[nodiscard]] const Part* parts() const { return at<Part>(sizeof(Figure)); }
  [[nodiscard]] Part* parts() { return at<Part>(sizeof(Figure)); }

  [[nodiscard]] Convex partIn(uint32_t edges, uint32_t i) const {
    const Part& p = parts()[i];
    const Corner* const corners = p.firstCorner == kNoCorners ? nullptr : at<Corner>(layout_.corners) + p.firstCorner;
    return {at<Edges4>(edges) + p.firstBlock, p.count, p.radius, corners, turn_};
  }

  [[nodiscard]] std::span<const TileMap> maps() const { return {at<TileMap>(layout_.maps), layout_.mapCount}; }
  [[nodiscard]] const TileMap& mapOf(uint32_t part) const;
  template <class Wanted>
  void forEachPartIn(uint32_t begin, uint32_t end, const Wanted& wanted, VisitPart visit) const;

  void writeParts(ShapeList shapes);
  void sortParts(uint32_t begin, uint32_t end);
  Box joinBoxes(uint32_t begin, uint32_t end);

  Box box_{};
  Vec2f origin_;
  Vec2f turn_;
  Layout layout_;
};

}  // namespace scree
