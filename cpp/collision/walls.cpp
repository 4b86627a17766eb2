#include "collision/walls.h"

#include <algorithm>
#include <cmath>

#include "core/threads.h"

namespace scree {
namespace {

constexpr uint32_t kMinSharedPoses = 8192;

}  // namespace

void Walls::set(const Bounds& bounds) {
  limits_ = Float4{static_cast<float>(bounds.maxX), static_cast<float>(bounds.maxY), static_cast<float>(-bounds.minX),
                   static_cast<float>(-bounds.minY)};
  isOpen_ = all(limits_ > splat(static_cast<float>(kMaxLength)));
}

Float4 Walls::normal(uint32_t side) {
  Float4 normal{};
  normal[side % 2] = side < 2 ? 1 : -1;
  return normal;
}

// The pool marks the few chunks that have a body near a wall, 64 chunks to a block, and only those are gone through.
void Walls::forEachNear(std::span<const Float4> poses, float margin, Callback<void(uint32_t)> visit) const {
  constexpr uint32_t kChunks = 64;
  const Blocks blocks(static_cast<uint32_t>(poses.size()), 1024);
  const uint32_t chunkSize = (blocks.begin(1) + kChunks - 1) / kChunks;
  std::array<uint64_t, Blocks::kMaxCount> marks;  // Written before they are read.
  forEachTask(blocks.count(), poses.size() > kMinSharedPoses, [&](uint32_t block) {
    const Float4* const end = poses.data() + blocks.end(block);
    const Float4 limits = limits_;
    uint64_t near = 0;
    const Float4* pose = poses.data() + blocks.begin(block);
    for (uint64_t bit = 1; pose != end; bit <<= 1U) {
      Float4 low = *pose;
      Float4 high = *pose;
      const Float4* const chunkEnd = pose + std::min<ptrdiff_t>(chunkSize, end - pose);
#pragma GCC unroll 4
      for (; pose != chunkEnd; ++pose) {
        low = min(*pose, low);
        high = max(*pose, high);
      }
      if (!all(limits - lowHalves(high, -low) >= 2 * splatLane<kRadiusLane>(high))) near |= bit;
    }
    marks[block] = near;
  });
  for (uint32_t block = 0; block < blocks.count(); ++block) {
    for (uint64_t near = marks[block]; near != 0; near &= near - 1) {
      const uint32_t begin = blocks.begin(block) + chunkSize * static_cast<uint32_t>(std::countr_zero(near));
      for (uint32_t slot = begin, end = std::min(begin + chunkSize, blocks.end(block)); slot < end; ++slot) {
        if (sidesNear(poses[slot], margin) != 0) visit(slot);
      }
    }
  }
}

}  // namespace scree
