#pragma once

#include "constraint/solver_bodies.h"

namespace scree {

/// The rolling resistance of a batch of contacts, in the symbols of CircleBatch. With L the smaller bounding radius:
///
///   Cdot = L (spinB - spinA) = 0     J = [0, -gearA, 0, gearB], gear = L / R
///   effective mass 1 / (ka * gearA^2 + kb * gearB^2)     |impulse| <= limit * normal impulse
///
/// So the torque is the impulse times L over the substep, and `limit` is rollingArm() over L.
struct RollingRow {
  Float4 gearA, gearB;
  Float4 mass;
  Float4 limit;
  Float4 impulse;
};

/// One update of the rim speeds of a batch's bodies.
template <class Batch>
class RollingPair {
 public:
  RollingPair(const Batch& batch, RollingRow& row, Float4* state)
      : batch_(batch),
        row_(row),
        state_(state),
        a_(gather(state, batch.a.data()).z),
        b_(gather(state, batch.b.data()).z) {}

  void warmStart() {
    row_.impulse = clamp(row_.impulse, row_.limit * batch_.load());
    apply(row_.impulse);
  }

  void solve() {
    const Float4 old = row_.impulse;
    row_.impulse = clamp(old - row_.mass * (b_ * row_.gearB - a_ * row_.gearA), row_.limit * batch_.load());
    apply(row_.impulse - old);
  }

 private:
  void apply(Float4 impulse) {
    const Float4 a = a_ - impulse * (row_.gearA * batch_.spinFactorA);
    const Float4 b = b_ + impulse * (row_.gearB * batch_.spinFactorB);
#pragma GCC unroll 4
    for (uint32_t lane = 0; lane < kLanes; ++lane) {
      state_[batch_.a[lane]][2] = a[lane];
      state_[batch_.b[lane]][2] = b[lane];
    }
  }

  const Batch& batch_;
  RollingRow& row_;
  Float4* state_;
  Float4 a_, b_;
};

}  // namespace scree
