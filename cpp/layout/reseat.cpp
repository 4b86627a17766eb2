#include "layout/reseat.h"

#include "core/callback.h"
#include "core/list.h"
#include "core/sort.h"

namespace scree {
namespace {

/// How many neighbours one call may look at.
constexpr uint64_t kMostVisits = 1U << 24U;
/// Keeps rounding from leaving an overlap.
constexpr double kRoom = 1 + 1e-9;

struct Stretch {
  double low;
  double high;

  auto operator<=>(const Stretch&) const = default;
};

/// The nearest place from `low` to `high` that is in none of the sorted stretches; `place` if there is none.
double nearestFree(double place, double low, double high, std::span<const Stretch> taken) {
  double best = Bounds::kOpen;
  const auto offer = [&](double gapEnd) {
    if (low <= gapEnd && std::abs(std::clamp(place, low, gapEnd) - place) < std::abs(best - place))
      best = std::clamp(place, low, gapEnd);
  };
  for (const Stretch& stretch : taken) {
    offer(std::min(stretch.low, high));
    low = std::max(low, stretch.high);
  }
  offer(high);
  return std::isfinite(best) ? best : place;
}

}  // namespace

bool reseat(const SeparationTask& task, bool alongX, bool* isLoose) {
  const Items& items = task.items;
  // In these, y is the axis that items move along.
  double* const ys = alongX ? items.x : items.y;
  const double* const xs = alongX ? items.y : items.x;
  const auto halfOf = [&](uint32_t i) {
    return alongX ? Vec2{items.halfSize(i).y, items.halfSize(i).x} : items.halfSize(i);
  };
  const Stretch range =
      alongX ? Stretch{task.bounds.minX, task.bounds.maxX} : Stretch{task.bounds.minY, task.bounds.maxY};

  List<uint32_t> byX;
  List<uint32_t> loose;
  List<Stretch> taken;
  if (!byX.makeRoom(items.count) || !loose.makeRoom(items.count) || !taken.makeRoom(items.count)) return false;
  double widest = 0;
  double middle = 0;
  for (uint32_t i = 0; i < items.count; ++i) {
    byX.add(i);
    widest = std::max(widest, halfOf(i).x);
    if (!isLoose[i]) continue;
    loose.add(i);
    middle += ys[i] / loose.size() - middle / loose.size();
  }
  const auto sortBy = [](List<uint32_t>& list, Callback<double(uint32_t)> key) {
    heapSort<uint32_t>(list, [&](uint32_t p, uint32_t q) { return std::pair(key(p), p) < std::pair(key(q), q); });
  };
  sortBy(byX, [&](uint32_t i) { return xs[i]; });
  sortBy(loose, [&](uint32_t i) { return std::abs(ys[i] - middle); });

  uint64_t visits = 0;
  for (const uint32_t i : loose) {
    const double farthest = halfOf(i).x + widest + task.padding;
    const uint32_t* next = std::ranges::partition_point(byX, [&](uint32_t j) { return xs[i] - xs[j] > farthest; });
    for (taken.clear(); next != byX.end() && xs[*next] - xs[i] <= farthest; ++next, ++visits) {
      const Vec2 reach = (halfOf(i) + halfOf(*next) + Vec2{task.padding, task.padding}) * kRoom;
      const double aside = std::abs(xs[*next] - xs[i]) / reach.x;
      if (isLoose[*next] || !(aside * kRoom < 1)) continue;
      const double half = reach.y * (items.areBoxes ? 1 : std::sqrt(1 - aside * aside));
      taken.add({ys[*next] - half, ys[*next] + half});
    }
    heapSort<Stretch>(taken);
    ys[i] = nearestFree(ys[i], range.low + halfOf(i).y, range.high - halfOf(i).y, taken);
    isLoose[i] = false;
    if (visits > kMostVisits) break;
  }
  return true;
}

}  // namespace scree
