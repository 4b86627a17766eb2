// From batches back to contacts and bodies.
#include "solver/partition.h"

namespace scree {
namespace {

Float4 tamed(Float4 impulse) { return tame(impulse, splat(kOverflowImpulse)); }

template <class Visit>
[[gnu::always_inline]] inline void forEachSeated(const Colouring::Seats& seats, Visit visit) {
#pragma GCC unroll 4
  for (uint32_t lane = 0; lane < kLanes; ++lane) {
    if (seats.contact[lane] != Colouring::kNoContact) visit(lane, seats.contact[lane]);
  }
}

void storeCircles(std::span<const Colouring::Seats> allSeats, const CircleBatch* batch, Contact* contacts,
                  float carry) {
  for (const Colouring::Seats& seats : allSeats) {
    const Float4 normal = tamed(batch->normalImpulse);
    const Float4 tangent = tamed(batch->tangentImpulse);
    forEachSeated(seats, [&](uint32_t lane, uint32_t contact) {
      Contact& stored = contacts[contact];
      stored.normalImpulse = normal[lane] + carry * stored.normalImpulse;
      stored.tangentImpulse = tangent[lane] + carry * stored.tangentImpulse;
    });
    ++batch;
  }
}

template <uint32_t Points>
void storePoints(std::span<const Colouring::Seats> allSeats, const PointBatch<Points>* batch, ContactLists& contacts,
                 float carry) {
  for (const Colouring::Seats& seats : allSeats) {
    const Float4 second = Points == 2 ? tamed(batch->points.back().impulse) : Float4{};
    const Transposed rows = transpose(tamed(batch->points[0].impulse), second, tamed(batch->tangentImpulse), Float4{});
    const std::array byLane{rows.x, rows.y, rows.z, rows.w};
    forEachSeated(seats, [&](uint32_t lane, uint32_t contact) {
      float* const stored = reinterpret_cast<float*>(&contacts.parts[contact - contacts.round.size()]) +
                            offsetof(PartContact, normalImpulses) / sizeof(float);
      storeLanes(stored, byLane[lane] + carry * loadLanes(stored));
    });
    ++batch;
  }
}

}  // namespace

void Region::store(ContactLists& contacts, const StepContext& step, Bodies& bodies) {
  bodies_.store(colouring_, bodies);
  forEachKind([&]<class Batch>(const Batches<Batch>& batches, std::span<const Colouring::Seats> allSeats) {
    if constexpr (LinkBatch<Batch>) {
      for (size_t i = 0; i < allSeats.size(); ++i) storeLinks(batches.items[i], allSeats[i], contacts, step);
    } else if constexpr (std::is_same_v<Batch, CircleBatch>) {
      storeCircles(allSeats, batches.items.data(), contacts.round.begin(), step.carry);
    } else {
      storePoints(allSeats, batches.items.data(), contacts, step.carry);
    }
  });
}

Touch Region::touchOf(const ContactLists& contacts, uint32_t contact, uint32_t seat) const {
  const PartContact* const parts =
      contact < contacts.round.size() ? nullptr : &contacts.parts[contact - contacts.round.size()];
  const BatchKind kind = parts == nullptr ? BatchKind::circles : kindOf(*parts);
  const uint32_t lane = seat % kLanes;
  const uint32_t batchNumber = colouring_.batchOf(seat, kind);

  // `lever` leads from a's pivot to the point, in bounding radii: along the normal, and to its right.
  const auto touchIn = [&](const auto& batch, Vec2f lever, float gap) {
    const Float4 pose = bodies_.places()[batch.a[lane]];
    const Vec2f normal{laneOf(batch.normalX, lane), laneOf(batch.normalY, lane)};
    // Across a gap, what cannot move is met at its own surface.
    const bool isAnchored = batch.b[lane] < colouring_.firstDynamicBody();
    const float beyond = (parts == nullptr ? 0.5F * gap : 0) + (isAnchored ? 0.5F * std::max(gap, 0.0F) : 0);
    const Vec2f point =
        centreOf(pose) + (normal * lever.x - leftOf(normal) * lever.y) * pose[kRadiusLane] + normal * beyond;
    const auto [a, b] = contacts.bodiesOf(contact);
    return Touch{a, b, point, normal, gap, laneOf(tamed(batch.totalImpulse), lane)};
  };
  if (parts == nullptr)
    return touchIn(circles_.items[batchNumber], {1, 0}, laneOf(circles_.items[batchNumber].gap, lane));
  if (kind == BatchKind::onePoint) {
    return touchIn(onePoint_.items[batchNumber], {parts->tangentArmA, parts->armsA[0]}, parts->gaps[0]);
  }
  // Along a flat side, the middle; else the corner that is nearer.
  const auto [first, second] = parts->gaps;
  const bool isFlat = std::abs(first - second) < kContactMargin * parts->thickness || std::max(first, second) <= 0;
  const float arm = isFlat ? 0.5F * (parts->armsA[0] + parts->armsA[1]) : parts->armsA[second < first ? 1 : 0];
  return touchIn(twoPoints_.items[batchNumber], {parts->tangentArmA, arm}, std::min(first, second));
}

}  // namespace scree
