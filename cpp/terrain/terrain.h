#pragma once

#include "terrain/ground.h"

namespace scree {

/// What the ground does to walkers. An edge that a walker may not cross acts twice: as a contact, so that a crowd
/// behind the walker feels it, and after the move as a hard limit on the path of its centre.
class Terrain {
 public:
  explicit Terrain(Scene& scene) : scene_(scene), ground_(scene) {}

  void setGround(double elevation);
  /// Call when a piece of terrain has been added, removed or changed.
  void markChanged();
  /// Call before the rest.
  [[nodiscard]] bool update();

  [[nodiscard]] double elevationAt(Vec2 point) const { return ground_.elevationAt(point); }
  [[nodiscard]] double elevationUnder(uint32_t walkerSlot);

  /// Leaves a contact, with kNowhere, for each awake walker that is about to meet such an edge.
  [[nodiscard]] bool findCliffs(float dt);
  /// Sorted by key.
  [[nodiscard]] std::span<ConvexContact> cliffs() { return cliffs_; }

  /// Whether there are both walkers and terrain.
  [[nodiscard]] bool isWalkedOn() const {
    return scene_.bodies.counts().walkers > 0 && scene_.bodies.counts().terrain > 0;
  }
  /// Call after the solver: a soft contact yields under load, and this keeps that from taking a walker to the very
  /// edge.
  void keepOffCliffs();
  /// Retraces a walker's path in this step, stopping at or sliding along any edge that it may not cross. Returns
  /// whether there was one.
  bool clipPath(uint32_t slot, bool maySlide);

 private:
  struct Edge {
    float distance;
    /// Towards it.
    Vec2f normal;
  };

  [[nodiscard]] bool followSlots();
  /// The walker's cache, made anew unless it covers `reach` around the point.
  TerrainCache& cacheOf(uint32_t slot, Vec2f point, float reach);
  [[nodiscard]] bool isInSafeDisc(uint32_t slot, Vec2f point, float margin) const;
  [[nodiscard]] bool addCliffs(uint32_t slot, float reach);
  [[nodiscard]] std::optional<Crossing> firstForbidden(Vec2f from, Vec2f to, const BodyDef& limits,
                                                       const TerrainCache& cache, double& elevation) const;

  Scene& scene_;
  Ground ground_;
  /// They only save work, and describe a place and not a body: so they stay true when a slot changes hands.
  struct SlotCaches {
    List<TerrainCache> caches;
    /// Discs in which every walker may go anywhere.
    List<Disc> safeDiscs;

    [[nodiscard]] bool cover(uint32_t count) { return caches.cover(count, {}) && safeDiscs.cover(count, Disc{}); }
  };
  SlotCaches bySlot_;
  SlotCaches spareBySlot_;
  /// The Bodies::minStep() that the safe discs were measured for.
  double minStep_ = 0;

  List<Edge> edges_;
  List<ConvexContact> cliffs_;
};

}  // namespace scree
