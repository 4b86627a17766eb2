#include "solver/buckling.h"

#include "solver/contact_springs.h"

namespace scree {
namespace {

/// Columns of unit boxes fall from about twice this on.
constexpr float kSafeProduct = 1;
/// Of a body's heaviest. A lighter contact holds nothing up.
constexpr float kLoadedShare = 0.02F;

/// Shorter chains of force come and go in any heap, whose other bodies brace them.
constexpr uint32_t kMinJoints = 8;

/// Cosine of 14 degrees. A chain of force that leans further from upright is resting on something.
constexpr float kUprightCosine = 0.97F;

float loadOf(const ConvexContact& contact) { return contact.normalImpulses[0] + contact.normalImpulses[1]; }

}  // namespace

bool Buckling::reserve(uint32_t awakeCount) { return bodies_.reserveScratch(awakeCount) && columns_.reset(awakeCount); }

float Buckling::estimate(std::span<const ConvexContact> contacts, const Bodies& bodies, const StepContext& step,
                         float weight) {
  std::fill_n(bodies_.data(), bodies.range(Zone::awake).end, Body{});
  const auto forEachSide = [&](auto visit) {
    for (const ConvexContact& contact : contacts) {
      visit(bodies_[contact.a], loadOf(contact));
      if (bodies.isAwake(contact.b)) visit(bodies_[contact.b], loadOf(contact));
    }
  };
  forEachSide([](Body& body, float load) { body.heaviestLoad = std::max(body.heaviestLoad, load); });
  forEachSide([](Body& body, float load) { body.loadedContacts += load > kLoadedShare * body.heaviestLoad ? 1 : 0; });

  // A joint of a column is a face between two bodies that are each held by two contacts at most.
  const Vec2f gravity = centreOf(step.gravity);
  const float upright = kUprightCosine * length(gravity);
  float worst = 0;
  for (const ConvexContact& contact : contacts) {
    if (contact.pointCount < 2 || !bodies.isAwake(contact.b) || std::abs(dot(contact.normal, gravity)) < upright)
      continue;
    const Body& a = bodies_[contact.a];
    const Body& b = bodies_[contact.b];
    if (a.loadedContacts > 2 || b.loadedContacts > 2 ||
        !(loadOf(contact) > kLoadedShare * std::max(a.heaviestLoad, b.heaviestLoad)))
      continue;
    const float width = std::max(std::abs(contact.armsA[1] - contact.armsA[0]) * bodies.pose[contact.a][kRadiusLane],
                                 contact.thickness);
    const float force = std::min(loadOf(contact) / step.h, weight);
    const float overlap =
        force * (bodies.material[contact.a][0] + bodies.material[contact.b][0]) * usualCompliance(kPointSpring, false);
    const float rise = std::abs(dot(centreOf(bodies.pose[contact.b] - bodies.pose[contact.a]), contact.normal));

    const uint32_t rootA = columns_.rootOf(contact.a);
    const uint32_t rootB = columns_.rootOf(contact.b);
    if (rootA == rootB) continue;
    columns_.join(rootA, rootB);
    Body& column = bodies_[columns_.rootOf(rootA)];
    column.joints = bodies_[rootA].joints + bodies_[rootB].joints + 1;
    column.height = bodies_[rootA].height + bodies_[rootB].height + rise;
    column.bending = bodies_[rootA].bending + bodies_[rootB].bending + overlap / width / width;
    if (column.joints >= kMinJoints) worst = std::max(worst, column.height * column.bending);
  }
  return worst / kSafeProduct;
}

}  // namespace scree
