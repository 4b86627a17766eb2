#pragma once

#include <cstdint>

namespace scree {

/// The four sides of the bounds count as bodies in the highest slots, and so sort last.
constexpr uint32_t kFirstWall = UINT32_MAX - 4;
/// After them comes a place in the world that is no body: the fixed end of a link, or the edge of a cliff.
constexpr uint32_t kNowhere = UINT32_MAX;

struct SlotRange {
  uint32_t begin = 0;
  uint32_t end = 0;

  [[nodiscard]] uint32_t size() const { return end - begin; }
};

}  // namespace scree
