#include "broadphase/box_tree.h"

#include <algorithm>

namespace scree {
namespace {

constexpr uint32_t kSizeLane = 2;
constexpr uint32_t kItemLane = 3;

/// Moves the keys of the lower half to the front, and returns how many they are: some, and not all.
size_t halve(std::span<Float4> keys) {
  Float4 low = keys[0];
  Float4 high = keys[0];
  for (const Float4 key : keys) {
    low = min(key, low);
    high = max(key, high);
  }
  // Size counts as a third axis, so that a very large item splits from the rest near the root.
  const Float4 spread = (high - low) * Float4{1, 1, 4, 0};
  uint32_t axis = spread[1] > spread[0] ? 1 : 0;
  if (spread[kSizeLane] > spread[axis] && high[kSizeLane] > 4 * low[kSizeLane]) axis = kSizeLane;

  const float middle = 0.5F * (low[axis] + high[axis]);
  Float4* boundary = keys.data();
  for (Float4& key : keys) {
    // Branchless, because the outcome is unpredictable.
    const bool isLow = laneOf(key, axis) < middle;
    std::swap(key, *boundary);
    boundary += isLow ? 1 : 0;
  }
  const auto lowCount = static_cast<size_t>(boundary - keys.data());
  return lowCount == 0 ? keys.size() / 2 : lowCount;
}

}  // namespace

bool BoxTree::reserve(uint32_t count) {
  // A node with more than four items below it has four children, and any other has at least two.
  const size_t maxNodes = size_t{count} * 2 / 3 + 1;
  nodes_.clear();
  return nodes_.makeRoom(maxNodes) && nodeBoxes_.reserveScratch(maxNodes) && keys_.reserveScratch(count);
}

BoxTree::Child BoxTree::buildNode(std::span<Float4> keys, uint32_t depth) {
  const Child self = nodes_.size();
  std::array<Child, kLanes>& children = nodes_.extend(1)->children;
  const auto childOf = [](Float4 key) {
    return kItemBit | static_cast<uint32_t>(static_cast<int32_t>(key[kItemLane]));
  };
  if (keys.size() <= kLanes) {
    for (uint32_t lane = 0; lane < kLanes; ++lane) children[lane] = lane < keys.size() ? childOf(keys[lane]) : kNoChild;
    return self;
  }

  std::array<std::span<Float4>, kLanes> subsets{keys};
  for (uint32_t count = 1; count < kLanes; ++count) {
    std::span<Float4>& largest = *std::ranges::max_element(subsets, {}, [](auto subset) { return subset.size(); });
    const size_t lowCount = depth < kMaxSpatialSplitDepth ? halve(largest) : largest.size() / 2;
    subsets[count] = largest.subspan(lowCount);
    largest = largest.first(lowCount);
  }
  for (uint32_t lane = 0; lane < kLanes; ++lane) {
    children[lane] = subsets[lane].size() == 1 ? childOf(subsets[lane][0]) : buildNode(subsets[lane], depth + 1);
  }
  return self;
}

}  // namespace scree
