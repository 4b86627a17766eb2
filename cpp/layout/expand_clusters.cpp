#include "layout/expand_clusters.h"

#include <numbers>

#include "core/disjoint_sets.h"

namespace scree {
namespace {

/// The share of the area that relaxation can fill, roughly.
constexpr double kPackingFraction = 0.85;
/// A smaller cluster relaxes soon enough.
constexpr double kMinClusterItems = 64;

struct Cluster {
  double count = 0;
  double area = 0;
  Vec2 centre;
  /// The sum of squared distances from the centre.
  double spread = 0;
  bool hasFixed = false;

  void add(Vec2 position, double ownArea) {
    const Vec2 before = position - centre;
    centre = centre + before / ++count;
    spread += dot(before, position - centre);
    area += ownArea;
  }

  /// A uniform disc's area is 2 pi times its mean squared distance. Any other shape covers less, so this errs low.
  [[nodiscard]] double neededScale() const {
    return std::sqrt(area / (kPackingFraction * 2 * std::numbers::pi * spread / count));
  }
};

}  // namespace

bool expandClusters(const SeparationTask& task, const PairList& pairs) {
  const Items& items = task.items;
  DisjointSets sets;
  Buffer<Cluster> clusters;
  if (!sets.reset(items.count) || !clusters.reserve(items.count)) return false;
  for (uint32_t pair = 0; pair < pairs.count; ++pair) sets.join(pairs.first[pair], pairs.second[pair]);
  std::fill_n(clusters.data(), items.count, Cluster{});
  for (uint32_t i = 0; i < items.count; ++i) {
    const Vec2 half = items.halfSize(i) + Vec2{task.padding / 2, task.padding / 2};
    Cluster& cluster = clusters[sets.rootOf(i)];
    cluster.add(items.centre(i), half.x * half.y * (items.areBoxes ? 4 : std::numbers::pi));
    cluster.hasFixed |= task.isFixed(i);
  }

  const Bounds& b = task.bounds;
  for (uint32_t i = 0; i < items.count; ++i) {
    const Cluster& cluster = clusters[sets.rootOf(i)];
    const double room = std::min(
        {cluster.centre.x - b.minX, b.maxX - cluster.centre.x, cluster.centre.y - b.minY, b.maxY - cluster.centre.y});
    const double factor = std::min(cluster.neededScale(), room / std::sqrt(2 * cluster.spread / cluster.count));
    const Vec2 position = cluster.centre + (items.centre(i) - cluster.centre) * factor;
    if (cluster.count < kMinClusterItems || cluster.hasFixed || !(factor > 1) ||
        !std::isfinite(position.x + position.y))
      continue;
    items.x[i] = position.x;
    items.y[i] = position.y;
  }
  return true;
}

}  // namespace scree
