#include "layout/relaxation.h"

#include <algorithm>
#include <limits>

#include "core/scramble.h"
#include "core/trig.h"

namespace scree {
namespace {

/// A push goes this share of the items' reach past touching, so that a tolerance of 0 can be met.
constexpr double kClearance = 1e-9;
/// One in this many overlapping boxes takes the long way out when they are shaken.
constexpr uint32_t kShakenShare = 4;

/// With no room, the middle.
double within(double place, double low, double high) {
  return low <= high ? std::clamp(place, low, high) : 0.5 * low + 0.5 * high;
}

double asFloatWithin(double place, double low, double high) {
  constexpr float kLargest = std::numeric_limits<float>::max();
  const auto rounded = static_cast<float>(std::clamp<double>(place, -kLargest, kLargest));
  if (low > high || (rounded >= low && rounded <= high)) return rounded;
  return std::nextafter(rounded, rounded < low ? kLargest : -kLargest);
}

}  // namespace

[[gnu::always_inline]] inline double Relaxation::depthOf(uint32_t i, uint32_t j) const {
  const Vec2 between = items_.centre(j) - items_.centre(i);
  const double rim = items_.width[i] + items_.width[j] + task_.padding;
  if (!items_.areBoxes && dot(between, between) > rim * rim && isSafeSquare(rim * rim)) return 0;
  const Vec2 halfI = items_.halfSize(i);
  const Vec2 halfJ = items_.halfSize(j);
  const Vec2 reach = halfI + halfJ + Vec2{task_.padding, task_.padding};
  const double depth = items_.areBoxes ? std::min(reach.x - std::abs(between.x), reach.y - std::abs(between.y))
                                       : reach.x - safeLength(between);
  if (!(depth > 0)) return 0;
  // Of nothing there is no share.
  const double smallest = std::min({halfI.x, halfI.y, halfJ.x, halfJ.y});
  return depth / (smallest > 0 ? smallest : 0.5 * std::min(reach.x, reach.y));
}

// Along a locked axis items keep the order that they came in. A beeswarm has none, and packs tighter if its dots may
// pass each other. Ties go by index.
bool Relaxation::comesAfter(uint32_t i, uint32_t j, double apart) const {
  if (task_.lock != Lock::none && !task_.isFixed(i) && !task_.isFixed(j)) {
    const double* const locked = task_.lock == Lock::x ? items_.x : items_.y;
    if (starts_[i] != starts_[j] || locked[i] == locked[j]) apart = starts_[j] - starts_[i];
  }
  return apart > 0 || (apart == 0 && i < j);
}

Vec2 Relaxation::pushOf(uint32_t i, uint32_t j, uint32_t chance) const {
  const Vec2 between = items_.centre(j) - items_.centre(i);
  const Vec2 reach = (items_.halfSize(i) + items_.halfSize(j) + Vec2{task_.padding, task_.padding}) * (1 + kClearance);
  const auto along = [&](double apart, double needed) { return (comesAfter(i, j, apart) ? needed : -needed) - apart; };
  if (items_.areBoxes) {
    const Vec2 ways{along(between.x, reach.x), along(between.y, reach.y)};
    const bool isShorterAcross = std::abs(ways.x) < std::abs(ways.y);
    const bool goesAcross =
        task_.lock == Lock::none ? isShorterAcross != (chance % kShakenShare == 1) : task_.lock == Lock::y;
    return goesAcross ? Vec2{ways.x, 0} : Vec2{0, ways.y};
  }
  const auto chord = [&](double aside) {
    return reach.x * std::sqrt(std::max(1 - (aside / reach.x) * (aside / reach.x), 0.0));
  };
  if (task_.lock == Lock::x) return {0, along(between.y, chord(between.x))};
  if (task_.lock == Lock::y) return {along(between.x, chord(between.y)), 0};

  const double distance = safeLength(between);
  Vec2 way = distance > 0 ? between / distance : rotationOf(scramble(i, j));
  if (chance != 0) way = rotated(way, rotationOf(0x1p-31 * chance - 1));
  return way * (reach.x - distance);
}

void Relaxation::move(uint32_t i, Vec2 by) const {
  const Bounds& bounds = task_.bounds;
  const Vec2 half = items_.halfSize(i);
  const Vec2 to = items_.centre(i) + by;
  if (by.x != 0 && std::isfinite(to.x)) items_.x[i] = within(to.x, bounds.minX + half.x, bounds.maxX - half.x);
  if (by.y != 0 && std::isfinite(to.y)) items_.y[i] = within(to.y, bounds.minY + half.y, bounds.maxY - half.y);
}

OverlapTally Relaxation::measure(const PairList& pairs) const {
  OverlapTally tally;
  for (uint32_t pair = 0; pair < pairs.count; ++pair) {
    const double depth = depthOf(pairs.first[pair], pairs.second[pair]);
    if (task_.isFixed(pairs.first[pair]) && task_.isFixed(pairs.second[pair])) {
      tally.worstFixed = std::max(tally.worstFixed, depth);
    } else {
      tally.worst = std::max(tally.worst, depth);
      tally.squares += depth * depth;
    }
  }
  return tally;
}

void Relaxation::markOverlapping(const PairList& pairs, bool* marks) const {
  for (uint32_t pair = 0; pair < pairs.count; ++pair) {
    if (depthOf(pairs.first[pair], pairs.second[pair]) <= task_.tolerance) continue;
    for (const uint32_t i : {pairs.first[pair], pairs.second[pair]}) marks[i] = !task_.isFixed(i);
  }
}

double Relaxation::sweep(const PairList& pairs, double gain, uint32_t shake) const {
  double worst = 0;
  for (uint32_t pair = 0; pair < pairs.count; ++pair) {
    const uint32_t i = pairs.first[pair];
    const uint32_t j = pairs.second[pair];
    const double depth = depthOf(i, j);
    if (depth == 0 || (task_.isFixed(i) && task_.isFixed(j))) continue;
    worst = std::max(worst, depth);
    const uint32_t chance = shake != 0 && depth > task_.tolerance ? scramble(shake, pair) : 0;
    const Vec2 push =
        pushOf(i, j, chance) * (task_.isFixed(i) || task_.isFixed(j) ? 1 : 0.5 * (chance != 0 ? 1 : gain));
    if (!task_.isFixed(i)) move(i, -push);
    if (!task_.isFixed(j)) move(j, push);
  }
  return worst;
}

bool Relaxation::confine() const {
  const Bounds& bounds = task_.bounds;
  bool allFit = true;
  const auto confineAxis = [&](double& place, double low, double high, bool isCoarse) {
    allFit &= low <= high;
    place = within(place, low, high);
    if (isCoarse) place = asFloatWithin(place, low, high);
  };
  for (uint32_t i = 0; i < items_.count; ++i) {
    const Vec2 half = items_.halfSize(i);
    if (task_.isFixed(i)) continue;
    if (task_.lock != Lock::x) confineAxis(items_.x[i], bounds.minX + half.x, bounds.maxX - half.x, task_.isCoarse[0]);
    if (task_.lock != Lock::y) confineAxis(items_.y[i], bounds.minY + half.y, bounds.maxY - half.y, task_.isCoarse[1]);
  }
  return allFit;
}

}  // namespace scree
