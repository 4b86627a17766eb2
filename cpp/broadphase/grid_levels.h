#pragma once

#include <array>
#include <span>

#include "broadphase/grid_level.h"
#include "geometry/circle.h"

namespace scree {

/// Sorts discs into levels by size, so that one huge disc does not set the cell size for all.
class GridLevels {
 public:
  void plan(std::span<const Disc> discs, float margin);
  void clear() { levelCount_ = 0; }

  [[nodiscard]] std::span<const GridLevel> all() const { return {levels_.data(), levelCount_}; }
  /// Only where there is more than one.
  [[nodiscard]] const GridLevel& levelOf(float radius) const { return levels_[levelOfClass_[sizeClass(radius)]]; }
  [[nodiscard]] uint32_t listCount() const { return listCount_; }

 private:
  /// Two classes to an octave, read from the bits of the float.
  static uint32_t sizeClass(float radius) { return std::bit_cast<uint32_t>(radius) >> 22U; }
  static constexpr uint32_t kClassCount = 512;
  /// Past this, the largest discs share a level.
  static constexpr uint32_t kMaxLevels = 64;

  void groupClasses(std::span<const Disc> discs, float minRadius, float maxRadius, double area);

  std::array<GridLevel, kMaxLevels> levels_;
  std::array<uint8_t, kClassCount> levelOfClass_{};
  uint32_t levelCount_ = 0;
  uint32_t listCount_ = 0;
};

}  // namespace scree
