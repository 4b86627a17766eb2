#include "broadphase/grid_levels.h"

#include <algorithm>

namespace scree {
namespace {

/// Radii within this ratio always share a level.
constexpr float kCloseRatio = 1.5F;
/// Radii beyond this ratio never do, unless the level stays too small to matter.
constexpr float kMaxRatio = 4;
constexpr uint32_t kSmallLevelDiscs = 16;
/// Larger discs that are fewer than one in this many do not get to widen the cells of the rest.
constexpr uint32_t kRareOneIn = 32;
/// More than this would take a run past four lanes.
constexpr double kMaxDiscsPerCell = 1.5;

struct SizeClass {
  uint32_t count;
  float maxRadius;
  float radiusSum;
};

bool mayJoin(const GridLevel& level, float smallestRadius, const SizeClass& larger, double area) {
  const uint32_t count = level.count + larger.count;
  if (count <= kSmallLevelDiscs || larger.maxRadius <= kCloseRatio * smallestRadius) return true;
  const double cellArea = 4.0 * larger.maxRadius * larger.maxRadius;
  return larger.maxRadius <= kMaxRatio * smallestRadius && larger.count * kRareOneIn >= count &&
         count * cellArea <= kMaxDiscsPerCell * area;
}

}  // namespace

void GridLevels::plan(std::span<const Disc> discs, float margin) {
  levelCount_ = 0;
  listCount_ = 0;
  if (discs.empty()) return;

  const auto [low, high] = rangeOf(discs);
  const Bounds centres{low[0], low[1], high[0], high[1]};
  const float minRadius = low[kRadiusLane];
  const float maxRadius = high[kRadiusLane];

  if (maxRadius <= kCloseRatio * minRadius) {
    GridLevel& level = levels_[levelCount_++];
    level.count = static_cast<uint32_t>(discs.size());
    level.maxRadius = maxRadius;
    level.radiusSum = maxRadius * static_cast<float>(level.count);
  } else {
    groupClasses(discs, minRadius, maxRadius, (centres.maxX - centres.minX) * (centres.maxY - centres.minY));
  }

  uint32_t itemCount = 0;
  for (GridLevel& level : std::span(levels_.data(), levelCount_)) {
    level.layOut(centres, margin);
    level.firstItem = itemCount;
    level.firstList = listCount_;
    itemCount += level.count;
    listCount_ += level.listCount;
  }
}

void GridLevels::groupClasses(std::span<const Disc> discs, float minRadius, float maxRadius, double area) {
  std::array<SizeClass, kClassCount> classes{};
  for (const Disc& disc : discs) {
    const float radius = disc[kRadiusLane];
    SizeClass& own = classes[sizeClass(radius)];
    ++own.count;
    own.maxRadius = std::max(own.maxRadius, radius);
    own.radiusSum += radius;
  }

  float smallestRadius = 0;
  for (uint32_t c = sizeClass(minRadius); c <= sizeClass(maxRadius); ++c) {
    const SizeClass& next = classes[c];
    if (next.count == 0) continue;
    if (levelCount_ == 0 ||
        (levelCount_ < kMaxLevels && !mayJoin(levels_[levelCount_ - 1], smallestRadius, next, area))) {
      levels_[levelCount_++] = {};
      smallestRadius = next.maxRadius;
    }
    GridLevel& level = levels_[levelCount_ - 1];
    level.count += next.count;
    level.maxRadius = next.maxRadius;
    level.radiusSum += next.radiusSum;
    levelOfClass_[c] = static_cast<uint8_t>(levelCount_ - 1);
  }
}

}  // namespace scree
