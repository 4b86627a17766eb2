#include "layout/candidates.h"

#include <algorithm>

#include "core/callback.h"
#include "core/sort.h"

namespace scree {
namespace {

using Outcome = BroadPhase::Outcome;

constexpr uint32_t kSampleSize = 31;  // items
/// How far from the centre an axis is folded back, in typical item sizes; a float resolves a sixteenth of one there. It
/// is not a round number, which the data could be periodic in.
constexpr double kFoldLine = 1'000'003.7;
/// Both in typical item sizes. The largest covers the whole folded plane.
constexpr double kMaxRadius = 4 * kFoldLine;
constexpr double kMinRadius = 1e-6;

/// The value that `share` of an even sample lies below, leaving out NaN; NaN if all are.
double sampleQuantile(uint32_t count, double share, Callback<double(uint32_t)> valueOf) {
  std::array<double, kSampleSize> sample{};
  const uint32_t stride = count / kSampleSize + 1;
  uint32_t size = 0;
  for (uint32_t i = 0; i < count;) {
    const double value = valueOf(i);
    if (std::isfinite(value)) sample[size++] = value;
    i += std::isfinite(value) ? stride : 1;
  }
  heapSort<double>({sample.data(), size});
  return size > 0 ? sample[static_cast<uint32_t>(share * size)] : std::nan("");
}

/// Maps one of the caller's coordinates to the broad phase's.
class Axis {
 public:
  Axis(uint32_t count, const double* places, Callback<double(uint32_t)> sizeOf) {
    const auto sizeAbove0 = [&](uint32_t i) { return sizeOf(i) > 0 ? sizeOf(i) : std::nan(""); };
    const double typical = sampleQuantile(count, 0.9, sizeAbove0);
    scale = typical > 0 ? 1 / std::clamp(typical, 1e-300, 1e300) : 1;
    // The small items need the precision most.
    const double small = sampleQuantile(count, 0.25, sizeAbove0);
    centre_ = sampleQuantile(count, 0.5, [&](uint32_t i) { return sizeOf(i) > small ? std::nan("") : places[i]; });
    if (std::isnan(centre_)) centre_ = 0;
  }

  [[nodiscard]] double unfolded(double coordinate) const { return (coordinate - centre_) * scale; }
  [[nodiscard]] double map(double coordinate) const {
    const double place = unfolded(coordinate);
    return std::abs(place) <= kFoldLine ? place : fold(coordinate);
  }

  double scale;

 private:
  /// Folds the far parts of the axis back, like a carpenter's rule. No distance grows, so no pair is lost; and a
  /// remainder is exact, so a crowd far from the rest keeps its precision.
  [[nodiscard, gnu::noinline]] double fold(double coordinate) const {
    const double period = 4 * kFoldLine / scale;
    const double place = (std::fmod(coordinate, period) - std::fmod(centre_, period)) * scale;
    return kFoldLine - std::abs(std::fmod(place + 9 * kFoldLine, 4 * kFoldLine) - 2 * kFoldLine);
  }

  double centre_;
};

/// The radius is rounded outward. If the item is exactly this circle, the spare lane holds it rounded inward.
inline Disc discAt(Vec2 place, double radius, bool isExact) {
  const double rounding = radius * 1e-5 + 0x1p-23 * (std::abs(place.x) + std::abs(place.y)) + kMinRadius;
  const float inner = isExact ? static_cast<float>(radius - rounding) : -kInfinity;
  return Disc{narrow(place).x, narrow(place).y, inner, static_cast<float>(radius + rounding)};
}

/// Returns where the items with a size end, and where the points begin. The arguments are copies, so that the compiler
/// knows that no store changes them.
template <bool AreBoxes>
[[gnu::noinline]] std::pair<uint32_t, uint32_t> makeDiscs(const Items items, const Candidates::Request request,
                                                          const Axis xAxis, const Axis yAxis, Disc* discs,
                                                          uint32_t* numbers) {
  uint32_t sized = 0;
  uint32_t firstPoint = items.count;
  const double growth = 1 + request.slack;
  for (uint32_t i = 0; i < items.count; ++i) {
    const double halfWidth = (AreBoxes ? 0.5 : 1) * items.width[i] + request.halfPadding;
    const double halfHeight = AreBoxes ? 0.5 * items.height[i] + request.halfPadding : halfWidth;
    const Vec2 scaled{halfWidth * xAxis.scale, halfHeight * yAxis.scale};
    const double radius = (AreBoxes ? length(scaled) : scaled.x) * growth;
    const Vec2 place{xAxis.unfolded(items.x[i]), yAxis.unfolded(items.y[i])};
    if (std::abs(place.x) + std::abs(place.y) + radius <= kFoldLine && radius > 0) [[likely]] {
      numbers[sized] = i;
      discs[sized++] = discAt(place, radius, !AreBoxes);
    } else if (std::isfinite(items.x[i]) && std::isfinite(items.y[i]) && std::isfinite(items.width[i])) {
      const uint32_t at = halfWidth + halfHeight == 0 ? --firstPoint : sized++;
      numbers[at] = i;
      discs[at] =
          discAt({xAxis.map(items.x[i]), yAxis.map(items.y[i])}, radius < kMaxRadius ? radius : kMaxRadius, false);
    }
  }
  return {sized, firstPoint};
}

}  // namespace

Outcome Candidates::find(const Items& items, const Request& request) {
  broadPhase_.setKind(request.kind);
  broadPhase_.restart();
  if (!discs_.reserveScratch(items.count) || !numbers_.reserveScratch(items.count)) return Outcome::outOfMemory;
  const Vec2 padding{request.halfPadding, request.halfPadding};
  const Axis xAxis(items.count, items.x, [&](uint32_t i) { return items.halfSize(i).x + padding.x; });
  const Axis yAxis(items.count, items.y, [&](uint32_t i) { return items.halfSize(i).y + padding.y; });

  const auto [sized, firstPoint] = items.areBoxes
                                       ? makeDiscs<true>(items, request, xAxis, yAxis, discs_.data(), numbers_.data())
                                       : makeDiscs<false>(items, request, xAxis, yAxis, discs_.data(), numbers_.data());

  areInOrder_ = sized == items.count;
  const std::array<std::span<const Disc>, 2> groups{
      {{discs_.data(), sized}, {discs_.data() + firstPoint, items.count - firstPoint}}};
  PairList& list = pairs();
  Outcome outcome = Outcome::found;
  for (uint32_t group = 0; group < 2 && !groups[group].empty(); ++group) {
    const uint32_t from = list.count;
    if (!broadPhase_.build(group, groups[group])) return Outcome::outOfMemory;
    outcome = std::max(outcome, broadPhase_.findPairs(0, group, request.budget));
    const bool needsSample = outcome == Outcome::overBudget && request.salt && list.count == from;
    if (needsSample && !broadPhase_.samplePairs(groups[0], groups[group], request.budget, *request.salt))
      return Outcome::outOfMemory;
    for (uint32_t pair = from; sized < items.count && pair < list.count; ++pair) {
      list.first[pair] = numbers_[list.first[pair]];
      list.second[pair] = numbers_[list.second[pair] + group * firstPoint];
    }
  }
  return outcome;
}

}  // namespace scree
