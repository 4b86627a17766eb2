#pragma once

#include "terrain/ground.h"

namespace scree {

/// What the ground does to walkers. An edge that a walker may not cross acts twice: as a contact, so that a crowd
/// behind the walker feels it, and after the move as a hard limit on the way of its centre.
class Terrain {
 public:
  explicit Terrain(Scene& scene) : scene_(scene), ground_(scene) {}

  void setGround(double elevation);
  /// A piece has come, gone or changed.
  void markChanged();
  /// Call before the rest.
  [[nodiscard]] bool update();

  [[nodiscard]] double elevationAt(Vec2 point) const { return ground_.elevationAt(point); }
  [[nodiscard]] double elevationUnder(uint32_t walkerSlot);

  /// Leaves a contact, with kNowhere, for each awake walker that is about to meet such an edge.
  [[nodiscard]] bool findCliffs(float dt);
  /// Sorted by key.
  [[nodiscard]] std::span<const ConvexContact> cliffs() const { return cliffs_; }

  /// Whether there are both walkers and terrain.
  [[nodiscard]] bool isWalkedOn() const {
    return scene_.bodies.counts().walkers > 0 && scene_.bodies.counts().terrain > 0;
  }
  /// After the solver: a contact gives under a load, and this keeps that from taking a walker to the very edge.
  void keepOffCliffs();
  /// Takes a walker along its way in this step again, and returns whether an edge has changed that.
  bool holdBack(uint32_t slot, bool maySlide);

 private:
  struct Edge {
    float distance;
    /// Towards it.
    Vec2f normal;
  };

  [[nodiscard]] bool followSlots();
  /// The walker's own, made anew unless it covers `reach` around the point.
  TerrainCache& cacheOf(uint32_t slot, Vec2f point, float reach);
  [[nodiscard]] bool isInSafeDisc(uint32_t slot, Vec2f point, float margin) const;
  [[nodiscard]] bool addCliffs(uint32_t slot, float reach);
  [[nodiscard]] std::optional<Crossing> firstForbidden(Vec2f from, Vec2f to, const BodyDef& limits,
                                                       const TerrainCache& near, double& elevation) const;

  Scene& scene_;
  Ground ground_;
  /// By slot. They only save work, and are true of their place whoever has them.
  struct Notes {
    List<TerrainCache> caches;
    /// Discs in which every walker may go anywhere.
    List<Disc> safeDiscs;

    [[nodiscard]] bool cover(uint32_t count) { return caches.cover(count, {}) && safeDiscs.cover(count, Disc{}); }
  };
  Notes notes_;
  Notes spareNotes_;
  /// That the clearings are for.
  double minStep_ = 0;

  List<Edge> edges_;
  List<ConvexContact> cliffs_;
};

}  // namespace scree
