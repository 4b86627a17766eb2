#include "layout/spread_coincident.h"

#include <bit>
#include <numbers>

#include "core/hash.h"
#include "core/trig.h"

namespace scree {
namespace {

constexpr uint32_t kNone = UINT32_MAX;
constexpr double kGoldenAngle = 2 * std::numbers::pi * (2 - std::numbers::phi);  // radians
/// Factor on the spiral's radius. At 1.25 no two equal circles would overlap.
constexpr double kSpiralSpacing = 1.15;

uint32_t hashOf(Vec2 point) {
  // Adding 0 turns a negative zero positive.
  const uint64_t bits =
      std::bit_cast<uint64_t>(point.x + 0.0) * kGoldenMultiplier + std::bit_cast<uint64_t>(point.y + 0.0);
  return hashPair(static_cast<uint32_t>(bits >> 32U), static_cast<uint32_t>(bits));
}

/// Visits each member of a linked list of coincident items, with its offset.
template <class Visit>
void layOutGroup(const SeparationTask& task, const uint32_t* next, uint32_t first, Visit visit) {
  const Vec2 padding{task.padding / 2, task.padding / 2};
  // The length of the row so far, or the radius of a disc as large as the items so far.
  double used = 0;
  double ordinal = 0;
  for (uint32_t i = first; i != kNone; i = next[i]) {
    const Vec2 half = task.items.halfSize(i) + padding;
    if (task.lock != Lock::none) {
      const double own = task.lock == Lock::x ? half.y : half.x;
      visit(i, (task.lock == Lock::x ? Vec2{0, 1} : Vec2{1, 0}) * (used + own));
      used += 2 * own;
      continue;
    }
    // Wide boxes make a wide spiral.
    const double size = std::sqrt(half.x) * std::sqrt(half.y);
    const double aspect = size > 0 ? half.x / size : 1;
    const Vec2 offset = rotationOf(kGoldenAngle * ordinal++) * (kSpiralSpacing * safeLength({used, size / 2}));
    visit(i, Vec2{offset.x * aspect, offset.y / aspect});
    used = safeLength({used, size});
  }
}

}  // namespace

bool spreadCoincident(const SeparationTask& task, bool& anyMoved) {
  const Items& items = task.items;
  const uint32_t mask = std::bit_ceil(2 * items.count + 1) - 1;
  Buffer<uint32_t> firsts;
  Buffer<uint32_t> next;
  if (!firsts.reserve(mask + 1) || !next.reserve(items.count)) return false;
  std::fill_n(firsts.data(), mask + 1, kNone);
  for (uint32_t i = items.count; i-- > 0;) {
    if (task.isFixed(i) || (items.halfSize(i) == Vec2{} && task.padding == 0)) continue;
    uint32_t at = hashOf(items.centre(i)) & mask;
    while (firsts[at] != kNone && items.centre(firsts[at]) != items.centre(i)) at = (at + 1) & mask;
    next[i] = std::exchange(firsts[at], i);
  }

  for (uint32_t at = 0; at <= mask; ++at) {
    if (firsts[at] == kNone || next[firsts[at]] == kNone) continue;
    anyMoved = true;
    Vec2 mean;
    double count = 0;
    layOutGroup(task, next.data(), firsts[at],
                [&](uint32_t /*i*/, Vec2 offset) { mean = mean + (offset - mean) / ++count; });
    layOutGroup(task, next.data(), firsts[at], [&](uint32_t i, Vec2 offset) {
      const Vec2 position = items.centre(i) + (offset - mean);
      if (task.lock != Lock::x && std::isfinite(position.x)) items.x[i] = position.x;
      if (task.lock != Lock::y && std::isfinite(position.y)) items.y[i] = position.y;
    });
  }
  return true;
}

}  // namespace scree
