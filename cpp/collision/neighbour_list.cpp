#include "collision/neighbour_list.h"

#include "core/threads.h"

namespace scree {
namespace {

// Shares of a radius. A body's skin covers its travel in kStepsToCover steps, within these. The most is below that by
// which sweepDiscs() grows a disc, so a body inside its skin is swept in full.
constexpr float kMinSkin = 0.03F;
constexpr float kMaxSkin = 0.2F;
constexpr float kStepsToCover = 32;
/// Building a list costs about as much as three steps save.
constexpr uint32_t kMinStepsToLast = 6;
constexpr uint32_t kLongestPause = 64;
/// Of a radius: what the rounding of covers() may hide.
constexpr float kRoundingShare = 0x1p-18F;

}  // namespace

bool NeighbourList::isWorthBuilding(const Bodies& bodies, float dt) {
  // Bodies that are about to speed up can outlast any test of speeds: so each list that is soon spent doubles a pause.
  if (stepsUsed_ > 0)
    waiting_ = pause_ = std::exchange(stepsUsed_, 0) < kMinStepsToLast ? std::min(2 * pause_ + 1, kLongestPause) : 0;
  if (waiting_ > 0) {
    --waiting_;
    return false;
  }
  for (uint32_t slot = 0; slot < bodies.moving().end; ++slot) {
    const Vec2f travel = centreOf(bodies.velocity[slot]) * (kMinStepsToLast * dt);
    const float skin = kMaxSkin * bodies.pose[slot][kRadiusLane];
    if (!(dot(travel, travel) < skin * skin)) return false;
  }
  return true;
}

bool NeighbourList::setDiscs(std::span<const Disc> swept, const Bodies& bodies) {
  discs_.clear();
  if (!discs_.makeRoom(swept.size())) return false;
  for (uint32_t slot = 0; slot < swept.size(); ++slot) {
    // A sweep grows a disc by half of a step's travel.
    const float growth = swept[slot][kRadiusLane] / bodies.pose[slot][kRadiusLane] - 1;
    discs_.add(swept[slot] * Float4{1, 1, 1, 1 + std::clamp(2 * kStepsToCover * growth, kMinSkin, kMaxSkin)});
  }
  stepsUsed_ = 1;
  return true;
}

bool NeighbourList::covers(std::span<const Disc> swept) {
  stepsUsed_ = std::min(stepsUsed_ + 1, kMinStepsToLast);
  const Blocks blocks(discs_.size());
  return everyTask(blocks.count(), true, [&](uint32_t block) {
    const Disc* const inner = swept.data();
    const Disc* const outer = discs_.begin();
    const uint32_t last = blocks.end(block) - 1;
    for (uint32_t slot = blocks.begin(block); slot <= last; slot += kLanes) {
      const auto margin = [&](uint32_t lane) {
        const uint32_t i = std::min(slot + lane, last);
        return outer[i] * Float4{1, 1, 1, 1 - kRoundingShare} - inner[i];
      };
      const Transposed m = transpose(margin(0), margin(1), margin(2), margin(3));
      if (!all((m.x * m.x + m.y * m.y < m.w * m.w) & (m.w > 0))) return false;
    }
    return true;
  });
}

bool NeighbourList::setPairs(const PairList& circles, List<SortEntry>& withCompounds, PairSorter& sorter) {
  const uint32_t count = circles.count;
  scratch_.clear();
  if (!scratch_.makeRoom(count) || !first_.reserveScratch(count + kLanes) || !second_.reserveScratch(count + kLanes))
    return false;
  for (uint32_t pair = 0; pair < count; ++pair) {
    const auto [low, high] = std::minmax({circles.first[pair], circles.second[pair]});
    scratch_.add({low, high});
  }
  withCompounds_.clear();
  if (!sorter.sort(scratch_, discs_.size()) || !sorter.sort(withCompounds, discs_.size()) ||
      !withCompounds_.append(withCompounds))
    return false;
  for (uint32_t pair = 0; pair < count + kLanes; ++pair) {
    first_[pair] = pair < count ? scratch_[pair].a : 0;
    second_[pair] = pair < count ? scratch_[pair].b : 0;
  }
  circleCount_ = count;
  return true;
}

}  // namespace scree
