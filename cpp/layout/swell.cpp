#include "layout/swell.h"

#include <numbers>

#include "core/disjoint_sets.h"

namespace scree {
namespace {

/// About what sweeps can pack to.
constexpr double kDensity = 0.85;
/// A smaller heap relaxes soon enough.
constexpr double kFewestItems = 64;

struct Heap {
  double count = 0;
  double area = 0;
  Vec2 centre;
  /// The sum of squared distances from the centre.
  double spread = 0;
  bool hasFixed = false;

  void add(Vec2 place, double ownArea) {
    const Vec2 before = place - centre;
    centre = centre + before / ++count;
    spread += dot(before, place - centre);
    area += ownArea;
  }

  /// A uniform disc's area is 2 pi times its mean squared distance. Any other shape covers less, so this errs low.
  [[nodiscard]] double shortfall() const {
    return std::sqrt(area / (kDensity * 2 * std::numbers::pi * spread / count));
  }
};

}  // namespace

bool swellHeaps(const SeparationTask& task, const PairList& pairs) {
  const Items& items = task.items;
  DisjointSets sets;
  Buffer<Heap> heaps;
  if (!sets.reset(items.count) || !heaps.reserve(items.count)) return false;
  for (uint32_t pair = 0; pair < pairs.count; ++pair) sets.join(pairs.first[pair], pairs.second[pair]);
  std::fill_n(heaps.data(), items.count, Heap{});
  for (uint32_t i = 0; i < items.count; ++i) {
    const Vec2 half = items.halfSize(i) + Vec2{task.padding / 2, task.padding / 2};
    Heap& heap = heaps[sets.rootOf(i)];
    heap.add(items.centre(i), half.x * half.y * (items.areBoxes ? 4 : std::numbers::pi));
    heap.hasFixed |= task.isFixed(i);
  }

  const Bounds& b = task.bounds;
  for (uint32_t i = 0; i < items.count; ++i) {
    const Heap& heap = heaps[sets.rootOf(i)];
    const double room =
        std::min({heap.centre.x - b.minX, b.maxX - heap.centre.x, heap.centre.y - b.minY, b.maxY - heap.centre.y});
    const double factor = std::min(heap.shortfall(), room / std::sqrt(2 * heap.spread / heap.count));
    const Vec2 place = heap.centre + (items.centre(i) - heap.centre) * factor;
    if (heap.count < kFewestItems || heap.hasFixed || !(factor > 1) || !std::isfinite(place.x + place.y)) continue;
    items.x[i] = place.x;
    items.y[i] = place.y;
  }
  return true;
}

}  // namespace scree
