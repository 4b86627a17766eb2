#include "solver/circle_batch.h"

namespace scree {
namespace {

/// The state of the two bodies of each lane, while a pass works on it.
struct CirclePair {
  Transposed a;
  Transposed b;

  CirclePair(const CircleBatch& batch, const Float4* state)
      : a(gather(state, batch.a.data())), b(gather(state, batch.b.data())) {}

  void store(const CircleBatch& batch, Float4* state) const {
    scatter(state, batch.a.data(), a);
    scatter(state, batch.b.data(), b);
  }

  /// Cdot: positive when they separate.
  [[nodiscard]] Float4 normalSpeed(const CircleBatch& batch) const {
    return (b.x - a.x) * batch.normalX + (b.y - a.y) * batch.normalY;
  }

  /// Of b's rim over a's.
  [[nodiscard]] Float4 slip(const CircleBatch& batch) const {
    return ((b.y - a.y) * batch.normalX - (b.x - a.x) * batch.normalY) - (a.z + b.z);
  }

  void applyNormal(const CircleBatch& batch, Float4 impulse) {
    applyLinear(batch, impulse * batch.normalX, impulse * batch.normalY);
  }

  void apply(const CircleBatch& batch, Float4 normal, Float4 tangent) {
    applyLinear(batch, normal * batch.normalX - tangent * batch.normalY,
                normal * batch.normalY + tangent * batch.normalX);
    a.z -= tangent * batch.spinFactorA;
    b.z -= tangent * batch.spinFactorB;
  }

  void applyLinear(const CircleBatch& batch, Float4 x, Float4 y) {
    a.x -= x * batch.inverseMassA;
    a.y -= y * batch.inverseMassA;
    b.x += x * batch.inverseMassB;
    b.y += y * batch.inverseMassB;
  }
};

}  // namespace

bool applyRestitution(std::span<CircleBatch> batches, const Float4* restitutions, Float4* state,
                      const StepContext& step) {
  bool anyBounced = false;
  for (CircleBatch& batch : batches) {
    const Float4 restitution = *restitutions++;
    CirclePair pair(batch, state);
    const Float4 approach = -pair.normalSpeed(batch);
    const Float4 stoppingImpulse = approach * batch.normalMass;
    // The last test keeps a pair that carries a load from bouncing on the solver's own small errors.
    const Mask4 hits = (restitution > 0) & (approach > step.restitutionThreshold) &
                       (batch.separation < approach * step.dt) & (stoppingImpulse > batch.normalImpulse);
    if (!any(hits)) continue;
    anyBounced = true;
    const Float4 normal = select(hits, (1 + restitution) * stoppingImpulse, Float4{});
    pair.apply(batch, normal, clamp(-batch.tangentMass * pair.slip(batch), batch.friction * normal));
    pair.store(batch, state);
    batch.totalImpulse += normal;
    batch.normalImpulse = select(hits, Float4{}, batch.normalImpulse);
    batch.tangentImpulse = select(hits, Float4{}, batch.tangentImpulse);
  }
  return anyBounced;
}

void warmStart(std::span<const CircleBatch> batches, Float4* state) {
  for (const CircleBatch& batch : batches) {
    CirclePair pair(batch, state);
    pair.apply(batch, batch.normalImpulse, batch.tangentImpulse);
    pair.store(batch, state);
  }
}

namespace {

template <bool IsPacked>
void solveNormals(std::span<CircleBatch> batches, Float4* state, const Float4* travel, Softness spring,
                  float inverseH) {
  const Float4 zero{};
  for (CircleBatch& batch : batches) {
    CirclePair pair(batch, state);
    const Transposed moved = IsPacked ? Transposed{pair.b.z - pair.a.z, pair.b.w - pair.a.w, zero, zero}
                                      : relativeTravel(travel, batch.a.data(), batch.b.data());
    const Float4 separation = batch.separation + (moved.x * batch.normalX + moved.y * batch.normalY);
    const Float4 speed = pair.normalSpeed(batch);
    const Float4 old = batch.normalImpulse;
    const Float4 freeSpeed = max(separation * inverseH, zero);

    const Float4 rigid = batch.normalMass * (speed + freeSpeed);
    const Float4 bias = max(separation * spring.biasRate, -batch.maxBiasSpeed);
    const Float4 soft = batch.normalMass * spring.massScale * (speed + bias) + old * spring.impulseScale;
    batch.normalImpulse = max(old - select(separation > zero, rigid, soft), zero);
    batch.freeSpeed = select(batch.normalImpulse > zero, zero, freeSpeed);
    pair.applyNormal(batch, batch.normalImpulse - old);
    pair.store(batch, state);
  }
}

}  // namespace

void solveWithBias(std::span<CircleBatch> batches, SolverBodies& bodies, Softness spring, float inverseH) {
  (bodies.isPacked() ? solveNormals<true> : solveNormals<false>)(batches, bodies.state(), bodies.travel(), spring,
                                                                 inverseH);
}

void relax(std::span<CircleBatch> batches, Float4* state) {
  for (CircleBatch& batch : batches) {
    CirclePair pair(batch, state);
    const Float4 oldNormal = batch.normalImpulse;
    const Float4 oldTangent = batch.tangentImpulse;
    // On circles a normal impulse does not change the slip, so the two are solved side by side.
    const Float4 normal = max(oldNormal - batch.normalMass * (pair.normalSpeed(batch) + batch.freeSpeed), Float4{});
    const Float4 tangent = clamp(oldTangent - batch.tangentMass * pair.slip(batch), batch.friction * normal);
    batch.normalImpulse = normal;
    batch.tangentImpulse = tangent;
    batch.totalImpulse += normal;
    pair.apply(batch, normal - oldNormal, tangent - oldTangent);
    pair.store(batch, state);
  }
}

}  // namespace scree
