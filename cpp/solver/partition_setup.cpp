// From contacts to batches.
#include <bit>

#include "solver/partition.h"

namespace scree {
namespace {

/// Overlap pushes out by at most this many times the smaller thickness a second.
constexpr float kPushRate = 6;

/// Unused lanes have no mass to divide by.
Float4 inverseOrZero(Float4 value) { return select(value > 0, 1 / value, Float4{}); }

}  // namespace

bool Region::prepare(const ContactLists& contacts, const Bodies& bodies, const Walls& walls, const StepContext& step) {
  bool hasRoom = bodies_.reserve(colouring_.bodyCount());
  forEachKind([&](auto& batches, auto allSeats) { hasRoom = hasRoom && batches.reserve(allSeats.size()); });
  if (!hasRoom) return false;
  bodies_.load(colouring_, contacts, bodies, walls, step);
  anyRestitution_ = false;
  touchingCount_ = 0;
  forEachKind([&]<class Batch>(Batches<Batch>& batches, std::span<const Colouring::Seats> allSeats) {
    if constexpr (LinkBatch<Batch>) {
      for (size_t i = 0; i < allSeats.size(); ++i) prepareLinks(batches.items[i], allSeats[i], contacts, bodies_, step);
    } else if constexpr (std::is_same_v<Batch, CircleBatch>) {
      for (const Colouring::Run& run : colouring_.runs()) {
        if (run.kind == BatchKind::circles) prepareCircles(contacts, run);
      }
    } else {
      preparePoints(contacts, batches);
    }
  });
  return true;
}

/// Returns the restitution.
template <class Batch>
[[gnu::always_inline]] inline Float4 Region::prepareMaterials(Batch& batch, const Colouring::Seats& seats) {
  const Transposed a = gather(bodies_.materials(), seats.a.data());
  const Transposed b = gather(bodies_.materials(), seats.b.data());
  batch.a = seats.a;
  batch.b = seats.b;
  batch.inverseMassA = a.x;
  batch.inverseMassB = b.x;
  batch.spinFactorA = a.y;
  batch.spinFactorB = b.y;
  batch.friction = a.z * b.z;
  batch.totalImpulse = Float4{};
  anyRestitution_ |= any(max(a.w, b.w) > 0);
  return max(a.w, b.w);
}

void Region::prepareCircles(const ContactLists& contacts, const Colouring::Run& run) {
  const auto allSeats = colouring_.batchesOf(BatchKind::circles);
  const Contact* const records = contacts.round.begin();
  for (uint32_t i = run.begin; i < run.end; ++i) {
    const Colouring::Seats& seats = allSeats[i];
    const Transposed placeB = gather(bodies_.places(), seats.b.data());
    const CircleManifolds manifold = run.isAnchored ? CircleManifolds{placeB.x, placeB.y, placeB.z, placeB.w}
                                                    : collideCircles(gather(bodies_.places(), seats.a.data()), placeB,
                                                                     seats.a.data(), seats.b.data());
    CircleBatch& batch = circles_.items[i];
    const Float4 restitution = prepareMaterials(batch, seats);
    const Float4 inverseMass = batch.inverseMassA + batch.inverseMassB;
    batch.normalX = manifold.normalX;
    batch.normalY = manifold.normalY;
    batch.gap = manifold.gap;
    batch.pushLimit = manifold.smallerRadius * kPushRate;
    batch.normalMass = inverseOrZero(inverseMass);
    batch.tangentMass = inverseOrZero(inverseMass + (batch.spinFactorA + batch.spinFactorB));

    const auto impulsesIn = [&](uint32_t lane) {
      const uint32_t contact = seats.contact[lane];
      return contact == Colouring::kNoContact ? Float4{} : std::bit_cast<Float4>(records[contact]);
    };
    const Transposed warm = transpose(impulsesIn(0), impulsesIn(1), impulsesIn(2), impulsesIn(3));
    batch.normalImpulse = warm.z;
    batch.tangentImpulse = warm.w;
    circles_.restitutions[i] = restitution;
    touchingCount_ += bitCount(laneBits((inverseMass > 0) & (manifold.gap <= 0)));
  }
}

template <uint32_t Points>
void Region::preparePoints(const ContactLists& contacts, Batches<PointBatch<Points>>& batches) {
  static constexpr PartContact kUnused{};
  const auto allSeats = colouring_.batchesOf(static_cast<BatchKind>(Points));
  for (uint32_t i = 0; i < allSeats.size(); ++i) {
    const Colouring::Seats& seats = allSeats[i];
    const auto rowsIn = [&](uint32_t lane) {
      const uint32_t number = seats.contact[lane];
      const PartContact& contact =
          number == Colouring::kNoContact ? kUnused : contacts.parts[number - contacts.round.size()];
      return reinterpret_cast<const float*>(&contact);
    };
    const std::array records{rowsIn(0), rowsIn(1), rowsIn(2), rowsIn(3)};
    const auto rowAt = [&](size_t offset) {
      const auto in = [&](uint32_t lane) { return loadLanes(records[lane] + offset / sizeof(float)); };
      return transpose(in(0), in(1), in(2), in(3));
    };
    const Transposed manifold = rowAt(offsetof(PartContact, normal));
    const Transposed arms = rowAt(offsetof(PartContact, armsA));
    const Transposed tangent = rowAt(offsetof(PartContact, tangentArmA));
    const Transposed warm = rowAt(offsetof(PartContact, normalImpulses));

    PointBatch<Points>& batch = batches.items[i];
    batches.restitutions[i] = prepareMaterials(batch, seats);
    const Float4 inverseMass = batch.inverseMassA + batch.inverseMassB;
    const auto response = [&](Float4 armsA, Float4 armsB) {
      return inverseMass + (batch.spinFactorA * armsA + batch.spinFactorB * armsB);
    };
    const auto massAt = [&](Float4 armA, Float4 armB) { return inverseOrZero(response(armA * armA, armB * armB)); };
    batch.normalX = manifold.x;
    batch.normalY = manifold.y;
    batch.points[0] = {arms.x, arms.z, massAt(arms.x, arms.z), warm.x, manifold.z, Float4{}};
    if constexpr (Points == 2) batch.points[1] = {arms.y, arms.w, massAt(arms.y, arms.w), warm.y, manifold.w, Float4{}};
    batch.coupling = response(arms.x * arms.y, arms.z * arms.w);
    batch.pushLimit = tangent.z * kPushRate;
    batch.tangentArmA = tangent.x;
    batch.tangentArmB = tangent.y;
    batch.tangentMass = massAt(tangent.x, tangent.y);
    batch.tangentImpulse = warm.z;
    touchingCount_ += bitCount(laneBits((inverseMass > 0) & (min(manifold.z, batch.points.back().gap) <= 0)));
  }
}

}  // namespace scree
