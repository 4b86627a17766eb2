#include "layout/reinsert.h"

#include "core/callback.h"
#include "core/list.h"
#include "core/sort.h"

namespace scree {
namespace {

/// How many neighbours one call may look at.
constexpr uint64_t kMaxVisits = 1U << 24U;
/// Factor on the distance between centres, which keeps rounding from leaving an overlap.
constexpr double kRoundingFactor = 1 + 1e-9;

struct Interval {
  double low;
  double high;

  auto operator<=>(const Interval&) const = default;
};

/// The nearest position from `low` to `high` that is in none of the sorted intervals; `position` if there is none.
double nearestFree(double position, double low, double high, std::span<const Interval> taken) {
  double best = Bounds::kOpen;
  const auto offer = [&](double gapEnd) {
    if (low <= gapEnd && std::abs(std::clamp(position, low, gapEnd) - position) < std::abs(best - position))
      best = std::clamp(position, low, gapEnd);
  };
  for (const Interval& interval : taken) {
    offer(std::min(interval.low, high));
    low = std::max(low, interval.high);
  }
  offer(high);
  return std::isfinite(best) ? best : position;
}

}  // namespace

bool reinsert(const SeparationTask& task, bool alongX, bool* isLifted) {
  const Items& items = task.items;
  // In these, y is the axis that items move along.
  double* const ys = alongX ? items.x : items.y;
  const double* const xs = alongX ? items.y : items.x;
  const auto halfOf = [&](uint32_t i) {
    return alongX ? Vec2{items.halfSize(i).y, items.halfSize(i).x} : items.halfSize(i);
  };
  const Interval range =
      alongX ? Interval{task.bounds.minX, task.bounds.maxX} : Interval{task.bounds.minY, task.bounds.maxY};

  List<uint32_t> byX;
  List<uint32_t> lifted;
  List<Interval> taken;
  if (!byX.makeRoom(items.count) || !lifted.makeRoom(items.count) || !taken.makeRoom(items.count)) return false;
  double widest = 0;
  double middle = 0;
  for (uint32_t i = 0; i < items.count; ++i) {
    byX.add(i);
    widest = std::max(widest, halfOf(i).x);
    if (!isLifted[i]) continue;
    lifted.add(i);
    middle += ys[i] / lifted.size() - middle / lifted.size();
  }
  const auto sortBy = [](List<uint32_t>& list, Callback<double(uint32_t)> key) {
    heapSort<uint32_t>(list, [&](uint32_t p, uint32_t q) { return std::pair(key(p), p) < std::pair(key(q), q); });
  };
  sortBy(byX, [&](uint32_t i) { return xs[i]; });
  sortBy(lifted, [&](uint32_t i) { return std::abs(ys[i] - middle); });

  uint64_t visits = 0;
  for (const uint32_t i : lifted) {
    const double farthest = halfOf(i).x + widest + task.padding;
    const uint32_t* next = std::ranges::partition_point(byX, [&](uint32_t j) { return xs[i] - xs[j] > farthest; });
    for (taken.clear(); next != byX.end() && xs[*next] - xs[i] <= farthest; ++next, ++visits) {
      const Vec2 reach = (halfOf(i) + halfOf(*next) + Vec2{task.padding, task.padding}) * kRoundingFactor;
      const double lateral = std::abs(xs[*next] - xs[i]) / reach.x;
      if (isLifted[*next] || !(lateral * kRoundingFactor < 1)) continue;
      const double half = reach.y * (items.areBoxes ? 1 : std::sqrt(1 - lateral * lateral));
      taken.add({ys[*next] - half, ys[*next] + half});
    }
    heapSort<Interval>(taken);
    ys[i] = nearestFree(ys[i], range.low + halfOf(i).y, range.high - halfOf(i).y, taken);
    isLifted[i] = false;
    if (visits > kMaxVisits) break;
  }
  return true;
}

}  // namespace scree
