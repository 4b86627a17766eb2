#include "solver/point_batch.h"

// NOLINTBEGIN(misc-const-correctness): it does not see the other side of an if constexpr
namespace scree {
namespace {

/// Two points that are close, or whose bodies cannot rotate, act as one. Their shares then stay about as they were.
constexpr float kMinIndependence = 0.01F;
/// Two points resist a difference in their depths 1 + 2 times this as hard as a common depth. On plain springs, a
/// stack of 18 boxes would buckle under its own weight; from 2 on, a stack rocks for ever.
constexpr float kRockingStiffening = 1;

template <uint32_t Points>
using PerPoint = std::array<Float4, Points>;

/// The row of one point: the change of impulse that would solve it if it were alone.
struct NormalRow {
  Float4 change;
  /// Effective.
  Float4 mass;
  /// The change may not go below this, or the contact would pull.
  Float4 minChange;
};

inline PerPoint<1> solveBlock(const std::array<NormalRow, 1>& rows, Float4 /*coupling*/) {
  return {max(rows[0].change, rows[0].minChange)};
}

/// Solves both points at once, so that neither is favoured and a box lands flat. The first's share of the solution
/// without bounds, clamped, is either right or shows that a bound holds; one sweep over both then gives the solution.
[[gnu::always_inline]] inline PerPoint<2> solveBlock(const std::array<NormalRow, 2>& rows, Float4 coupling) {
  const auto& [first, second] = rows;
  const Float4 onFirst = coupling * first.mass;
  const Float4 onSecond = coupling * second.mass;
  const Float4 independence = max(1 - onFirst * onSecond, splat(kMinIndependence));
  const Float4 guess = max((first.change - onFirst * second.change) / independence, first.minChange);
  const Float4 secondChange = max(second.change - onSecond * guess, second.minChange);
  return {max(first.change - onFirst * secondChange, first.minChange), secondChange};
}

/// The motion of the two bodies of each lane, while a pass works on it: x, y and rim speed in z.
template <uint32_t Points>
struct PointPair {
  PointBatch<Points>& batch;
  Transposed a;
  Transposed b;

  [[gnu::always_inline]] PointPair(PointBatch<Points>& ownBatch, const Float4* state)
      : batch(ownBatch), a(gather(state, batch.a.data())), b(gather(state, batch.b.data())) {}

  [[gnu::always_inline]] void store(Float4* state) const {
    scatter(state, batch.a.data(), a);
    scatter(state, batch.b.data(), b);
  }

  /// Cdot: positive when they separate.
  [[nodiscard]] Float4 normalSpeed(uint32_t i) const {
    return ((b.x - a.x) * batch.normalX + (b.y - a.y) * batch.normalY) +
           (b.z * batch.points[i].armB - a.z * batch.points[i].armA);
  }

  [[nodiscard]] Float4 slip() const {
    return ((b.y - a.y) * batch.normalX - (b.x - a.x) * batch.normalY) +
           (b.z * batch.tangentArmB - a.z * batch.tangentArmA);
  }

  /// Returns their sum.
  [[gnu::always_inline]] Float4 applyNormal(const PerPoint<Points>& impulses) {
    Float4 sum = impulses[0];
    Float4 angularA = impulses[0] * batch.points[0].armA;
    Float4 angularB = impulses[0] * batch.points[0].armB;
    if constexpr (Points == 2) {
      sum += impulses[1];
      angularA += impulses[1] * batch.points[1].armA;
      angularB += impulses[1] * batch.points[1].armB;
    }
    apply(sum * batch.normalX, sum * batch.normalY, angularA, angularB);
    return sum;
  }

  void applyTangent(Float4 impulse) {
    apply(-impulse * batch.normalY, impulse * batch.normalX, impulse * batch.tangentArmA, impulse * batch.tangentArmB);
  }

  [[gnu::always_inline]] void apply(Float4 x, Float4 y, Float4 angularA, Float4 angularB) {
    a.x -= x * batch.inverseMassA;
    a.y -= y * batch.inverseMassA;
    a.z -= angularA * batch.spinFactorA;
    b.x += x * batch.inverseMassB;
    b.y += y * batch.inverseMassB;
    b.z += angularB * batch.spinFactorB;
  }

  /// Solves the rows together, and applies the change.
  [[gnu::always_inline]] void solveNormal(const std::array<NormalRow, Points>& rows) {
    const PerPoint<Points> changes = solveBlock(rows, batch.coupling);
#pragma GCC unroll 2
    for (uint32_t i = 0; i < Points; ++i) batch.points[i].impulse += changes[i];
    applyNormal(changes);
  }

  [[gnu::always_inline]] void applyFriction() {
    const Float4 tangent = clamp(batch.tangentImpulse - batch.tangentMass * slip(), batch.friction * batch.load());
    applyTangent(tangent - std::exchange(batch.tangentImpulse, tangent));
  }
};

}  // namespace

// The impulses that would stop both points, times 1 + restitution: with a restitution of 1 that keeps the energy.
template <uint32_t Points>
bool applyRestitution(std::span<PointBatch<Points>> batches, const Float4* restitutions, Float4* state,
                      const StepContext& step) {
  bool anyBounced = false;
  for (PointBatch<Points>& batch : batches) {
    const Float4 restitution = *restitutions++;
    PointPair pair(batch, state);
    std::array<NormalRow, Points> rows{};
    Mask4 hits{};
#pragma GCC unroll 2
    for (uint32_t i = 0; i < Points; ++i) {
      const auto& point = batch.points[i];
      const Float4 approach = -pair.normalSpeed(i);
      const Mask4 meets = point.separation <= max(approach, Float4{}) * step.dt;
      const Float4 mass = select(meets, point.mass, Float4{});
      rows[i] = {approach * mass, mass, Float4{}};
      hits |= (approach > step.restitutionThreshold) & (rows[i].change > batch.load());
    }
    hits &= restitution > 0;
    if (!any(hits)) continue;
    anyBounced = true;
    PerPoint<Points> impulses = solveBlock(rows, batch.coupling);
#pragma GCC unroll 2
    for (uint32_t i = 0; i < Points; ++i) {
      impulses[i] = select(hits, (1 + restitution) * impulses[i], Float4{});
      batch.points[i].impulse = select(hits, Float4{}, batch.points[i].impulse);
    }
    const Float4 normal = pair.applyNormal(impulses);
    pair.applyTangent(clamp(-batch.tangentMass * pair.slip(), batch.friction * normal));
    pair.store(state);
    batch.totalImpulse += normal;
    batch.tangentImpulse = select(hits, Float4{}, batch.tangentImpulse);
  }
  return anyBounced;
}

template <uint32_t Points>
void warmStart(std::span<PointBatch<Points>> batches, Float4* state) {
  for (PointBatch<Points>& batch : batches) {
    PointPair pair(batch, state);
    PerPoint<Points> impulses{};
#pragma GCC unroll 2
    for (uint32_t i = 0; i < Points; ++i) impulses[i] = batch.points[i].impulse;
    pair.applyNormal(impulses);
    pair.applyTangent(batch.tangentImpulse);
    pair.store(state);
  }
}

template <uint32_t Points>
void solveWithBias(std::span<PointBatch<Points>> batches, SolverBodies& bodies, Softness spring, float inverseH) {
  const Float4 zero{};
  Float4* const state = bodies.state();
  const Float4* const travel = bodies.travel();
  for (PointBatch<Points>& batch : batches) {
    PointPair pair(batch, state);
    const Transposed travelA = gather(travel, batch.a.data());
    const Transposed travelB = gather(travel, batch.b.data());
    const Float4 parted = (travelB.x - travelA.x) * batch.normalX + (travelB.y - travelA.y) * batch.normalY;

    PerPoint<Points> separations{};
#pragma GCC unroll 2
    for (uint32_t i = 0; i < Points; ++i) {
      const auto& point = batch.points[i];
      separations[i] = point.separation + (parted + (travelB.z * point.armB - travelA.z * point.armA));
    }
    std::array<NormalRow, Points> rows{};
#pragma GCC unroll 2
    for (uint32_t i = 0; i < Points; ++i) {
      auto& point = batch.points[i];
      const Float4 separation = separations[i];
      // Once the other point has lifted off, its separation must not count, or rocking would gain energy.
      const Float4 other =
          min(separations[Points - 1 - i], separation * (kRockingStiffening / (1 + kRockingStiffening)));
      const Float4 sunk = Points == 1 ? separation : separation + kRockingStiffening * (separation - other);
      const Mask4 isApart = separation > zero;
      point.freeSpeed = max(separation * inverseH, zero);
      const Float4 bias = select(isApart, point.freeSpeed, max(sunk * spring.biasRate, -batch.maxBiasSpeed));
      const Float4 mass = select(isApart, point.mass, point.mass * spring.massScale);
      const Float4 give = select(isApart, zero, point.impulse * spring.impulseScale);
      rows[i] = {-(mass * (pair.normalSpeed(i) + bias) + give), mass, -point.impulse};
    }
    pair.solveNormal(rows);
#pragma GCC unroll 2
    for (auto& point : batch.points) point.freeSpeed = select(point.impulse > zero, zero, point.freeSpeed);
    // With friction in one pass only, a tall pyramid shears to and fro for twice as long.
    pair.applyFriction();

    pair.store(state);
  }
}

template <uint32_t Points>
void relax(std::span<PointBatch<Points>> batches, Float4* state) {
  for (PointBatch<Points>& batch : batches) {
    PointPair pair(batch, state);
    std::array<NormalRow, Points> rows{};
#pragma GCC unroll 2
    for (uint32_t i = 0; i < Points; ++i) {
      const auto& point = batch.points[i];
      rows[i] = {-point.mass * (pair.normalSpeed(i) + point.freeSpeed), point.mass, -point.impulse};
    }
    pair.solveNormal(rows);
    pair.applyFriction();
    batch.totalImpulse += batch.load();
    pair.store(state);
  }
}

template bool applyRestitution(std::span<PointBatch<1>>, const Float4*, Float4*, const StepContext&);
template bool applyRestitution(std::span<PointBatch<2>>, const Float4*, Float4*, const StepContext&);
template void warmStart(std::span<PointBatch<1>>, Float4*);
template void warmStart(std::span<PointBatch<2>>, Float4*);
template void solveWithBias(std::span<PointBatch<1>>, SolverBodies&, Softness, float);
template void solveWithBias(std::span<PointBatch<2>>, SolverBodies&, Softness, float);
template void relax(std::span<PointBatch<1>>, Float4*);
template void relax(std::span<PointBatch<2>>, Float4*);

}  // namespace scree
// NOLINTEND(misc-const-correctness)
