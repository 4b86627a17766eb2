#include "layout/items.h"

#include <algorithm>
#include <limits>

namespace scree {
namespace {

constexpr double kHuge = std::numeric_limits<double>::max();

Status checkColumn(const char* name, const Column& column, uint32_t count, double lowest) {
  for (uint32_t i = 0; i < (column.stride == 0 ? 1 : count); ++i) {
    if (column[i] >= lowest && column[i] <= kHuge) continue;
    return {Fault::invalidArgument, name, lowest < 0 ? "a finite number" : "a finite number, 0 or more", column[i],
            column.entryOf(i)};
  }
  return {};
}

bool isSafeSquare(double square) { return square > 1e-290 && square < 1e290; }

}  // namespace

Status checkItems(const Items& items) {
  return firstFault({checkColumn("x", {items.x}, items.count, -kHuge), checkColumn("y", {items.y}, items.count, -kHuge),
                     checkColumn(items.areBoxes ? "width" : "radius", items.width, items.count, 0),
                     items.areBoxes ? checkColumn("height", items.height, items.count, 0) : Status{}});
}

double safeLength(Vec2 v) {
  if (isSafeSquare(dot(v, v))) return length(v);
  const double larger = std::max(std::abs(v.x), std::abs(v.y));
  return larger > 0 && larger <= kHuge ? larger * length(v / larger) : larger;
}

bool doOverlap(const Items& items, uint32_t i, uint32_t j) {
  const Vec2 between = items.centre(j) - items.centre(i);
  const Vec2 reach = items.halfSize(i) + items.halfSize(j);
  if (items.areBoxes) return std::abs(between.x) < reach.x && std::abs(between.y) < reach.y;
  if (isSafeSquare(reach.x * reach.x)) return dot(between, between) < reach.x * reach.x;
  if (reach.x < 1) return safeLength(between) < reach.x;
  return safeLength(items.centre(j) * 0.25 - items.centre(i) * 0.25) < items.width[i] * 0.25 + items.width[j] * 0.25;
}

}  // namespace scree
