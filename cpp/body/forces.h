#pragma once

#include <array>
#include <cstdint>

#include "archive/archive.h"
#include "core/buffer.h"
#include "core/lanes.h"

namespace scree {

/// (x, y, torque, 0) for each public index. It takes no memory until it is used, and its passes cover only the
/// stretch of indices that have been.
class ForceColumn {
 public:
  /// Call before add(). It never changes what the column holds.
  [[nodiscard]] bool reserve(uint32_t indexCount);
  void add(uint32_t index, Float4 force);
  /// Adds `factor` times the other, which must have been reserved no further than this one.
  void addScaled(const ForceColumn& other, float factor);
  void restore(uint32_t index, Float4 force);
  void scale(float factor);
  void forget(uint32_t index);
  void clear();

  [[nodiscard]] bool isEmpty() const { return begin_ == end_; }
  [[nodiscard]] bool covers(uint32_t index) const { return index - begin_ < end_ - begin_; }
  [[nodiscard]] uint32_t begin() const { return begin_; }
  [[nodiscard]] uint32_t end() const { return end_; }
  Float4 operator[](uint32_t index) const { return values_[index]; }

 private:
  void cover(uint32_t begin, uint32_t end);

  Buffer<Float4> values_;
  uint32_t begin_ = 0;
  uint32_t end_ = 0;
};

/// Forces that wait for a step. Given before advance(), a force lasts for the elapsed time whether or not a step
/// is due, so it is banked as an impulse, which the steps then draw on in proportion to the time they use up.
class Forces {
 public:
  /// Where a force goes: inside the hooks of advance(), it lasts for exactly one step.
  ForceColumn& forces(bool insideAdvance) { return insideAdvance ? forNextStep_ : loose_; }

  [[nodiscard]] bool bankLooseForces(float seconds);

  /// Gathers the impulses of one step, without using them up. `bankShare` is how much of the bank it gets.
  [[nodiscard]] bool prepareStep(float dt, float bankShare);
  [[nodiscard]] const ForceColumn& impulses() const { return impulses_; }
  void finishStep(float bankShare);

  void forget(uint32_t index);
  void save(ArchiveWriter& out) const;
  void load(ArchiveReader& in, uint32_t indexCount);

 private:
  ForceColumn loose_;
  ForceColumn forNextStep_;
  ForceColumn bank_;
  ForceColumn impulses_;
};

}  // namespace scree
