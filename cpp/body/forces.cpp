#include "body/forces.h"

#include <algorithm>

#include "body/limits.h"

namespace scree {

bool LoadColumn::reserve(uint32_t indexCount) { return loads_.reserve(indexCount); }

void LoadColumn::cover(uint32_t begin, uint32_t end) {
  if (isEmpty()) begin_ = end_ = begin;
  for (; begin_ > begin; --begin_) loads_[begin_ - 1] = Float4{};
  for (; end_ < end; ++end_) loads_[end_] = Float4{};
}

void LoadColumn::add(uint32_t index, Float4 load) {
  cover(index, index + 1);
  loads_[index] = clamp(loads_[index] + load, splat(kOverflowImpulse));
}

void LoadColumn::restore(uint32_t index, Float4 load) {
  cover(index, index + 1);
  loads_[index] = load;
}

void LoadColumn::addScaled(const LoadColumn& other, float factor) {
  if (other.isEmpty()) return;
  cover(other.begin_, other.end_);
  for (uint32_t i = other.begin_; i < other.end_; ++i) {
    loads_[i] = clamp(loads_[i] + other.loads_[i] * factor, splat(kOverflowImpulse));
  }
}

void LoadColumn::scale(float factor) {
  for (uint32_t i = begin_; i < end_; ++i) loads_[i] *= factor;
}

void LoadColumn::forget(uint32_t index) {
  if (covers(index)) loads_[index] = Float4{};
}

void LoadColumn::clear() { begin_ = end_ = 0; }

bool Loads::bankLooseForces(float seconds) {
  if (!bank_.reserve(loose_.end())) return false;
  bank_.addScaled(loose_, seconds);
  loose_.clear();
  return true;
}

bool Loads::prepareStep(float dt, float bankShare) {
  impulses_.clear();
  if (!impulses_.reserve(std::max({loose_.end(), forNextStep_.end(), bank_.end()}))) return false;
  impulses_.addScaled(loose_, dt);
  impulses_.addScaled(forNextStep_, dt);
  impulses_.addScaled(bank_, bankShare);
  return true;
}

void Loads::finishStep(float bankShare) {
  loose_.clear();
  forNextStep_.clear();
  if (bankShare < 1) {
    bank_.scale(1 - bankShare);
  } else {
    bank_.clear();
  }
}

void Loads::forget(uint32_t index) {
  for (LoadColumn* column : pending()) column->forget(index);
}

}  // namespace scree
