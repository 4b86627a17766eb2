#include "body/forces.h"

#include <algorithm>

#include "body/limits.h"

namespace scree {

bool ForceColumn::reserve(uint32_t indexCount) { return values_.reserve(indexCount); }

void ForceColumn::cover(uint32_t begin, uint32_t end) {
  if (isEmpty()) begin_ = end_ = begin;
  for (; begin_ > begin; --begin_) values_[begin_ - 1] = Float4{};
  for (; end_ < end; ++end_) values_[end_] = Float4{};
}

void ForceColumn::add(uint32_t index, Float4 force) {
  cover(index, index + 1);
  values_[index] = clamp(values_[index] + force, splat(kOverflowImpulse));
}

void ForceColumn::restore(uint32_t index, Float4 force) {
  cover(index, index + 1);
  values_[index] = force;
}

void ForceColumn::addScaled(const ForceColumn& other, float factor) {
  if (other.isEmpty()) return;
  cover(other.begin_, other.end_);
  for (uint32_t i = other.begin_; i < other.end_; ++i) {
    values_[i] = clamp(values_[i] + other.values_[i] * factor, splat(kOverflowImpulse));
  }
}

void ForceColumn::scale(float factor) {
  for (uint32_t i = begin_; i < end_; ++i) values_[i] *= factor;
}

void ForceColumn::forget(uint32_t index) {
  if (covers(index)) values_[index] = Float4{};
}

void ForceColumn::clear() { begin_ = end_ = 0; }

bool Forces::bankLooseForces(float seconds) {
  if (!bank_.reserve(loose_.end())) return false;
  bank_.addScaled(loose_, seconds);
  loose_.clear();
  return true;
}

bool Forces::prepareStep(float dt, float bankShare) {
  impulses_.clear();
  if (!impulses_.reserve(std::max({loose_.end(), forNextStep_.end(), bank_.end()}))) return false;
  impulses_.addScaled(loose_, dt);
  impulses_.addScaled(forNextStep_, dt);
  impulses_.addScaled(bank_, bankShare);
  return true;
}

void Forces::finishStep(float bankShare) {
  loose_.clear();
  forNextStep_.clear();
  if (bankShare < 1) {
    bank_.scale(1 - bankShare);
  } else {
    bank_.clear();
  }
}

void Forces::forget(uint32_t index) {
  for (ForceColumn* column : pending()) column->forget(index);
}

}  // namespace scree
