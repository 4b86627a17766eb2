#include "body/forces.h"

#include <algorithm>

#include "schema/limits.h"

namespace scree {
namespace {

/// For each column that waits: its first index, and a list of x, y and torque.
constexpr SectionTag kForceSection{"FORC"};
using SavedForce = std::array<float, 3>;

}  // namespace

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
  for (ForceColumn* column : {&loose_, &forNextStep_, &bank_}) column->forget(index);
}

void Forces::save(ArchiveWriter& out) const {
  out.section(kForceSection, [&] {
    for (const ForceColumn* column : {&loose_, &forNextStep_, &bank_}) {
      out.putOne(column->begin());
      out.putHead<SavedForce>(column->end() - column->begin());
      for (uint32_t index = column->begin(); index < column->end(); ++index) out.put(firstThree((*column)[index]));
    }
  });
}

void Forces::load(ArchiveReader& in, uint32_t indexCount) {
  in.section(kForceSection, [&] {
    for (ForceColumn* column : {&loose_, &forNextStep_, &bank_}) {
      auto index = in.takeOne<uint32_t>();
      const ListHead head = in.takeHead<SavedForce>();
      if (!in.require(uint64_t{index} + head.count <= indexCount) ||
          !in.requireRoom(column->reserve(index + head.count)))
        return;
      in.takeEach<SavedForce>(head, [&](const SavedForce& force) {
        if (in.requireWithin(force, kOverflowImpulse)) column->restore(index++, toLanes(force));
      });
    }
  });
}

}  // namespace scree
