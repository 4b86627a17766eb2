// Two things are swept. A fast body's outline, a little shrunk so that what it rests on is no obstacle, gives the time
// of impact. And a core circle at the middle of each child is kept out, however deep the outline has sunk.
#include "continuous/static_sweep.h"

#include "continuous/impact.h"
#include "geometry/separation.h"
#include "geometry/sweep.h"

namespace scree {
namespace {

// Shares of the thickness. A body that is neither fast nor pressed cannot get its core to a surface in one step.
constexpr float kFastDisplacement = 0.4F;
/// A compound shape's middle can be as near as half its thickness to its outline.
constexpr float kFastDisplacementOfCompound = 0.2F;
constexpr float kPressedDepth = 0.1F;
/// A thinner child can lie wholly within the depth that a contact allows, and has no core.
constexpr float kMinInnerRadiusForCore = 0.2F;

/// Share of its size at which an outline is swept.
constexpr double kOutlineScale = 0.97;
/// A core's radius, as a share of its child's inner radius.
constexpr double kCoreShare = 0.5;
/// Straight segments of a body's path in one step. Each impact starts a new one.
constexpr uint32_t kMaxSegments = 4;
/// Cosine of 0.2 radians.
constexpr double kCosineOfSmallRotation = 0.98;

/// From its middle to its outline.
float innerRadius(const Convex& convex) {
  return convex.radius - (convex.count > 2 ? separationOfPoint(convex, convex.middle()).distance : 0);
}

/// A straight piece of a body's path. It begins `shift` from where the body started the step.
struct Segment {
  Vec2 shift;
  Vec2 displacement;
  /// The body's rotation since then, at either end, as (cos, sin). It moves each child's middle, but does not rotate
  /// the child.
  Vec2 rotationAtStart{1, 0};
  Vec2 rotationAtEnd{1, 0};
};

struct Obstacle {
  uint32_t index = UINT32_MAX;
  SweepHit hit{{Bounds::kOpen, {}, {}}, false};
  /// The fraction at which the body's real outline touches.
  double stop = 0;
};

/// Finds the first obstacle on one segment.
class SweepQuery {
 public:
  SweepQuery(Scene& scene, uint32_t slot, bool isFast, const Segment& segment)
      : scene_(scene),
        slot_(slot),
        isFast_(isFast),
        segment_(segment),
        shape_(scene.bodies.compoundIn(slot) != nullptr ? scene.bodies.shapeIn(slot)
                                                        : ShapeView(scene.bodies.previousPose[slot])) {}

  Obstacle firstObstacle() {
    const Vec2 centreOfMass = widen(centreOf(scene_.bodies.previousPose[slot_]));
    for (uint32_t number = 0; number < (shape_.isConvex() ? 1 : shape_.compound()->childCount()); ++number) {
      const Convex child = shape_.child(number);
      const Vec2 middle = widen(child.middle());
      const Vec2 anchorArm = shape_.isConvex() ? Vec2{} : middle - centreOfMass;
      const Vec2 armAtStart = rotated(anchorArm, segment_.rotationAtStart);
      const Sweep sweep{child, middle, kOutlineScale, segment_.shift + (armAtStart - anchorArm),
                        segment_.displacement + (rotated(anchorArm, segment_.rotationAtEnd) - armAtStart)};
      sweepChild(sweep, shape_.boxOfChild(number));
    }
    return first_;
  }

 private:
  void sweepChild(const Sweep& sweep, Box box) {
    const float inner = innerRadius(sweep.convex);
    coreRadius_ = inner >= kMinInnerRadiusForCore * shape_.thickness() || shape_.isConvex() ? kCoreShare * inner : 0;
    const double reach = 0.5 * box.halfPerimeter();
    const Ray path{widen(box.centre()) + sweep.shift, sweep.displacement, reach};
    const RaySlabs slabs(path);
    const Box covered = Box::around(narrow(path.from))
                            .joined(Box::around(narrow(path.from + path.displacement)))
                            .grown(static_cast<float>(reach));
    const float limit = 1;
    scene_.trees[BodyTrees::statics].searchInOrder(
        [&](const Boxes4& boxes) { return slabs.entries(boxes); }, limit,
        [&](uint32_t index) {
          const uint32_t other = scene_.bodies.slotOf[index];
          if (scene_.ruleBetween(slot_, other) != Rule::block) return;
          const ShapeView obstacle = scene_.bodies.shapeIn(other);
          // What starts inside must be free to leave.
          if (contains(obstacle, sweep.middle + sweep.shift)) return;
          const auto sweepAgainst = [&](uint32_t child) { this->sweepAgainst(sweep, obstacle.child(child), index); };
          if (length(sweep.displacement) < 4 * reach) {
            obstacle.forEachChildOverlapping(covered, sweepAgainst);
          } else {
            obstacle.forEachChild([&](Box own) { return slabs.entry(own) <= std::min(first_.hit.where.fraction, 1.0); },
                                  sweepAgainst, narrow(path.from));
          }
        });
  }

  void sweepAgainst(const Sweep& sweep, const Convex& obstacle, uint32_t index) {
    const auto offer = [&](const SweepHit& hit, double stop) {
      if (std::pair(hit.where.fraction, index) < std::pair(first_.hit.where.fraction, first_.index))
        first_ = {index, hit, stop};
    };
    const auto approachOf = [&](const RayHit& hit) { return -dot(sweep.displacement, hit.normal); };
    const std::optional<RayHit> core =
        coreRadius_ > 0 ? cast(obstacle, {sweep.middle + sweep.shift, sweep.displacement, coreRadius_}) : std::nullopt;
    if (core && !core->startsInside && approachOf(*core) > 0) offer({*core, true}, core->fraction);

    const std::optional<SweepHit> outline = isFast_ ? firstContact(sweep, obstacle) : std::nullopt;
    if (!outline || !(approachOf(outline->where) > 0)) return;
    const RayHit& hit = outline->where;
    // A vertex that has swung through a thin wall must be free to come back.
    if (dot(sweep.middle + sweep.shift + sweep.displacement * hit.fraction - hit.point, hit.normal) <= 0) return;
    const double shrunkBy =
        (1 - kOutlineScale) *
        (sweep.convex.support(narrow(-hit.normal), narrow(sweep.middle)).value + sweep.convex.radius);
    const double depthAtEnd = shrunkBy + (1 - hit.fraction) * approachOf(hit);
    if (depthAtEnd > (1 - kOutlineScale) * shape_.thickness())
      offer(*outline, std::max(hit.fraction - shrunkBy / approachOf(hit), 0.0));
  }

  Scene& scene_;
  uint32_t slot_;
  bool isFast_;
  const Segment& segment_;
  ShapeView shape_;
  double coreRadius_ = 0;
  Obstacle first_;
};

}  // namespace

bool StaticSweep::prepare(const ContactLists& contacts, bool areIncomplete) {
  const Bodies& bodies = scene_.bodies;
  isPressed_.clear();
  if (bodies.range(Zone::fixed).size() == static_cast<uint32_t>(bodies.counts().terrain)) return true;
  if (!isPressed_.cover(bodies.range(Zone::awake).size(), areIncomplete)) return false;
  const SlotRange statics = bodies.range(Zone::fixed);
  for (const CircleContact& contact : contacts.circles) {
    if (contact.b - statics.begin >= statics.size()) continue;
    const Disc a = bodies.pose[contact.a];
    const Disc b = bodies.pose[contact.b];
    if (length(centreOf(b) - centreOf(a)) < b[kRadiusLane] + (1 - kPressedDepth) * a[kRadiusLane])
      isPressed_[contact.a] = true;
  }
  for (const ConvexContact& contact : contacts.convex) {
    if (contact.b - statics.begin >= statics.size()) continue;
    if (std::min(contact.separations[0], contact.separations[1]) < -kPressedDepth * contact.thickness)
      isPressed_[contact.a] = true;
  }
  return true;
}

inline bool StaticSweep::isFast(uint32_t slot) const {
  const Bodies& bodies = scene_.bodies;
  const Float4 moved = bodies.pose[slot] - bodies.previousPose[slot];
  const float radius = bodies.pose[slot][kRadiusLane];
  const CompoundShape* const compound = bodies.compoundIn(slot);
  if (compound == nullptr)
    return dot(centreOf(moved), centreOf(moved)) > (kFastDisplacement * radius) * (kFastDisplacement * radius);
  const float arcLength = compound->isConvex() ? 0 : std::abs(moved[2]) * radius;
  return length(centreOf(moved)) + arcLength > kFastDisplacementOfCompound * compound->thickness;
}

bool StaticSweep::run(const StepContext& step, List<ContactResult>& impacts) {
  bool hasRoom = true;
  for (uint32_t slot = 0; slot < isPressed_.size(); ++slot) {
    if (isPressed_[slot] || isFast(slot)) hasRoom &= sweepBody(slot, kMaxSegments, step, impacts);
  }
  return hasRoom;
}

bool StaticSweep::recheck(uint32_t slot, const StepContext& step, List<ContactResult>& impacts) {
  return slot >= isPressed_.size() || !(isPressed_[slot] || isFast(slot)) || sweepBody(slot, 1, step, impacts);
}

bool StaticSweep::sweepBody(uint32_t slot, uint32_t maxSegments, const StepContext& step,
                            List<ContactResult>& impacts) {
  Bodies& bodies = scene_.bodies;
  if ((bodies.flags[slot] & BodyFlags::kSensor) != 0) return true;
  const CompoundShape* const compound = bodies.compoundIn(slot);
  const bool wasFast = isFast(slot);
  const Float4 start = bodies.previousPose[slot];
  Float4& pose = bodies.pose[slot];
  Segment segment{{}, widen(centreOf(pose)) - widen(centreOf(start))};
  if (compound != nullptr && !compound->isConvex()) segment.rotationAtEnd = rotationOf(pose[2] - start[2]);

  bool hasRoom = true;
  for (uint32_t segments = 0; segments < maxSegments; ++segments) {
    const Obstacle obstacle = SweepQuery(scene_, slot, wasFast, segment).firstObstacle();
    if (obstacle.index == UINT32_MAX && segments == 0) return true;
    if (obstacle.index == UINT32_MAX) {
      segment.shift = segment.shift + segment.displacement;
      break;
    }
    // Children were swept along chords, which after a large rotation say little of where they would stop. So the body
    // takes the impulse, and its path is swept again without the rotation.
    const bool startsAgain = segment.rotationAtEnd.x < kCosineOfSmallRotation && segments == 0;
    const Vec2 wholeDisplacement = segment.displacement;
    const Vec2 remaining = segment.displacement * (1 - obstacle.stop);
    segment.shift = segment.shift + segment.displacement * obstacle.stop;
    if (compound != nullptr && segments == 0) {
      pose[2] = start[2] + (pose[2] - start[2]) * static_cast<float>(obstacle.stop);
      segment.rotationAtStart = segment.rotationAtEnd = rotationOf(pose[2] - start[2]);
    }

    const RayHit& hit = obstacle.hit.where;
    const Vec2f towards = narrow(-hit.normal);
    Vec2f anchorArm = narrow(hit.point - (widen(centreOf(start)) + segment.shift));
    if (compound == nullptr) {
      anchorArm = towards * start[kRadiusLane];
    } else if (compound->isConvex() && obstacle.hit.isByOwnVertex) {
      anchorArm = rotated(anchorArmOf(*compound, unrotated(towards, compound->rotation())), compound->rotation());
    }
    const uint32_t other = bodies.slotOf[obstacle.index];
    const double depth = std::max(-dot(remaining, hit.normal), 0.0);
    const Impact impact{towards, anchorArm, static_cast<float>(depth), bodies.material[other]};
    // See resolveImpact() for the constraint. The position follows suit: the depth is reflected, times the restitution.
    const ImpactImpulse impulse = resolveImpact(bodies, slot, impact, true, step);
    hasRoom &= impacts.push({slot, other, narrow(hit.point), towards, 0, impulse.impulse});
    segment.displacement =
        slide(remaining, hit.normal, bodies.thicknessIn(slot)) + hit.normal * (depth * impulse.restitution);
    if (!startsAgain) continue;
    segment = {{}, wholeDisplacement};
    pose[2] = start[2];
  }
  const Vec2f end = narrow(widen(centreOf(start)) + segment.shift);
  pose = Float4{end.x, end.y, pose[2], pose[kRadiusLane]};
  return hasRoom;
}

}  // namespace scree
