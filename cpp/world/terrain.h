#pragma once

#include "world/scene.h"

namespace scree {

/// The height of the ground, and what it does to walkers. An edge that a walker may not cross acts twice: as a contact,
/// so that a crowd behind the walker feels it, and after the move as a hard limit on the way of its centre.
class Terrain {
 public:
  explicit Terrain(Scene& scene) : scene_(scene) {}

  void setGround(double elevation);
  /// A piece has come, gone or changed.
  void markChanged() { spots_.clear(); }
  /// Call before the rest.
  [[nodiscard]] bool update();

  [[nodiscard]] double elevationAt(Vec2 point) const;
  [[nodiscard]] double elevationUnder(uint32_t walkerSlot);

  /// Leaves a contact, with kNowhere, for each awake walker that is about to meet such an edge.
  [[nodiscard]] bool findCliffs(float dt);
  /// Sorted by key.
  [[nodiscard]] std::span<const PartContact> cliffs() const { return cliffs_; }

  /// Whether there are both walkers and terrain.
  [[nodiscard]] bool isWalkedOn() const {
    return scene_.bodies.census().walkers > 0 && scene_.bodies.census().terrain > 0;
  }
  /// Takes a walker along its way in this step again, and returns whether an edge has changed that.
  bool holdBack(uint32_t slot, bool maySlide);

 private:
  /// A disc with no edge in it. It is kept for each walker, only to save searches: no result depends on it.
  struct Spot {
    Vec2f centre;
    float radius = 0;
    double elevation = 0;

    [[nodiscard]] bool covers(Vec2f point, float margin) const {
      const float room = radius - margin;
      return room > 0 && dot(point - centre, point - centre) < room * room;
    }
  };

  struct Edge {
    float distance;
    /// Towards it.
    Vec2f normal;
  };

  /// Where a way first crosses an edge; the normal faces the way.
  struct Crossing {
    double fraction;
    Vec2 normal;
  };

  /// Makes the walker's spot anew around `centre`, and visits the edges within `reach`.
  const Spot& survey(uint32_t slot, Vec2f centre, float reach, Callback<void(const Edge&)> visit);
  [[nodiscard]] bool addCliffs(uint32_t slot, float reach);
  [[nodiscard]] std::optional<Crossing> nextCrossing(Vec2 from, Vec2 way, double after) const;
  [[nodiscard]] std::optional<Crossing> firstForbidden(Vec2f from, Vec2f to, const Heights& limits,
                                                       double& elevation) const;

  Scene& scene_;
  double ground_ = 0;
  /// By public index.
  List<Spot> spots_;
  List<Edge> edges_;
  List<PartContact> cliffs_;
};

}  // namespace scree
