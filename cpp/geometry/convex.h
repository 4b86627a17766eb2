#pragma once

#include "geometry/box.h"

namespace scree {

/// Four vertices, each with the edge that starts at it. Spare lanes repeat the last.
struct Edges4 {
  Float4 x, y;
  /// Outwards. The edge runs to the left of its normal.
  Float4 normalX, normalY;
  Float4 length;
};

constexpr uint32_t blocksFor(uint32_t vertexCount) { return (vertexCount + kLanes - 1) / kLanes; }

/// What a child of a decomposed polygon knows of the whole outline at one of its vertices, in the body's frame. It does
/// the job of a chain's ghost vertices.
struct Corner {
  /// Unit vectors to the two neighbours on the outline.
  Vec2f toPrevious, toNext;
  bool isConvex;
  /// Whether the child's edge from here is a seam: an internal edge of the polygon.
  bool startsSeam;
};

/// The hull of its vertices, grown by a radius: with one vertex a circle, with two a capsule, with more a polygon.
struct Convex {
  const Edges4* edges;
  uint32_t count;
  float radius;
  /// Null unless it has a seam.
  const Corner* corners = nullptr;
  /// From the frame of the corners to the world.
  Vec2f rotation{1, 0};

  [[nodiscard]] uint32_t after(uint32_t i) const { return i + 1 == count ? 0 : i + 1; }
  [[nodiscard]] uint32_t before(uint32_t i) const { return (i == 0 ? count : i) - 1; }
  [[nodiscard]] bool isSeam(uint32_t edge) const { return corners != nullptr && corners[edge].startsSeam; }
  /// Whether the vertex is a convex corner of the whole outline.
  [[nodiscard]] bool isConvexCorner(uint32_t i) const { return corners == nullptr || corners[i].isConvex; }

  [[nodiscard]] Vec2f vertex(uint32_t i) const { return {read(&Edges4::x, i), read(&Edges4::y, i)}; }
  [[nodiscard]] Vec2f normal(uint32_t i) const { return {read(&Edges4::normalX, i), read(&Edges4::normalY, i)}; }
  [[nodiscard]] float edgeLength(uint32_t i) const { return read(&Edges4::length, i); }

  struct Pick {
    float value;
    uint32_t index;
  };

  /// The first vertex or edge for which `score(Edges4)` is least.
  template <class Score>
  [[nodiscard, gnu::always_inline]] Pick least(Score score) const {
    Pick best{kInfinity, 0};
    for (uint32_t first = 0; first < count; first += kLanes) {
      const Float4 scores = score(edges[first / kLanes]);
      const Float4 lowest = minOf(scores);
      if (lowest[0] < best.value) best = {lowest[0], first + lowestBit(laneBits(scores == lowest))};
    }
    return best;
  }

  /// The vertex that lies farthest along `direction`, and how far past `from`, without the radius.
  [[nodiscard]] Pick support(Vec2f direction, Vec2f from) const {
    const Pick pick =
        least([&](const Edges4& e) { return (from.x - e.x) * direction.x + (from.y - e.y) * direction.y; });
    return {-pick.value, pick.index};
  }

  /// The edge whose normal is most opposed to `direction`.
  [[nodiscard]] uint32_t edgeFacing(Vec2f direction) const {
    return least([&](const Edges4& e) { return e.normalX * direction.x + e.normalY * direction.y; }).index;
  }

  /// The mean of the vertices.
  [[nodiscard]] Vec2f middle() const {
    Vec2f sum;
    for (uint32_t i = 1; i < count; ++i) sum = sum + (vertex(i) - vertex(0));
    return vertex(0) + sum / static_cast<float>(count);
  }

 private:
  [[nodiscard]] float read(Float4 Edges4::* field, uint32_t i) const {
    return laneOf(edges[i / kLanes].*field, i % kLanes);
  }
};

}  // namespace scree
