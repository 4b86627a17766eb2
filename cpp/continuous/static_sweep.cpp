// Two things are swept. A fast body's outline, a little shrunk so that what it rests on is no obstacle, finds where it
// hits. And for any body, a core around the middle of each part is kept out, however deep the outline has sunk.
#include "continuous/static_sweep.h"

#include "continuous/impact.h"
#include "geometry/separation.h"
#include "geometry/sweep.h"

namespace scree {
namespace {

// Shares of the thickness. A body that is neither fast nor pressed cannot get its core to a surface in one step.
constexpr float kFastWay = 0.4F;
/// A figure's middle can be as near as half its thickness to its outline.
constexpr float kFastWayOfFigure = 0.2F;
constexpr float kPressedDepth = 0.1F;
/// A thinner part can lie wholly within the depth that a contact allows, and has no core.
constexpr float kThinnestPartWithCore = 0.2F;

constexpr double kOutlineScale = 0.97;
constexpr double kCoreShare = 0.5;
constexpr uint32_t kMostLegs = 4;
/// Of 0.2 radians.
constexpr double kCosineOfSmallTurn = 0.98;

/// From its middle to its outline.
float innerRadius(const Convex& part) {
  return part.radius - (part.count > 2 ? separationOfPoint(part, part.middle()).gap : 0);
}

/// A straight stretch of a body's way, relative to where the body started.
struct Leg {
  Vec2 shift;
  Vec2 way;
  /// How far the body has turned at either end, as (cos, sin). Turning moves its parts, but they keep their bearing.
  Vec2 turnAtStart{1, 0};
  Vec2 turnAtEnd{1, 0};
};

struct Obstacle {
  uint32_t index = UINT32_MAX;
  SweepHit hit{{Bounds::kOpen, {}, {}}, false};
  /// The fraction at which the body's real outline touches.
  double stop = 0;
};

/// Finds the first obstacle on one leg.
class Lookout {
 public:
  Lookout(Scene& scene, uint32_t slot, bool isFast, const Leg& leg)
      : scene_(scene),
        slot_(slot),
        isFast_(isFast),
        leg_(leg),
        form_(scene.bodies.figureIn(slot) != nullptr ? scene.bodies.formIn(slot)
                                                     : Form(scene.bodies.previousPose[slot])) {}

  Obstacle look() {
    const Vec2 pivot = widen(centreOf(scene_.bodies.previousPose[slot_]));
    for (uint32_t number = 0; number < (form_.isOnePart() ? 1 : form_.figure()->partCount()); ++number) {
      const Convex part = form_.part(number);
      const Vec2 middle = widen(part.middle());
      const Vec2 lever = form_.isOnePart() ? Vec2{} : middle - pivot;
      const Vec2 swung = rotated(lever, leg_.turnAtStart);
      const Sweep sweep{part, middle, kOutlineScale, leg_.shift + (swung - lever),
                        leg_.way + (rotated(lever, leg_.turnAtEnd) - swung)};
      lookAlong(sweep, form_.boxOfPart(number));
    }
    return first_;
  }

 private:
  void lookAlong(const Sweep& sweep, Box box) {
    const float inner = innerRadius(sweep.part);
    coreRadius_ = inner >= kThinnestPartWithCore * form_.thickness() || form_.isOnePart() ? kCoreShare * inner : 0;
    const double reach = 0.5 * box.girth();
    const Ray path{widen(box.centre()) + sweep.shift, sweep.way, reach};
    const RaySlabs slabs(path);
    const Box covered = Box::around(narrow(path.from))
                            .joined(Box::around(narrow(path.from + path.way)))
                            .grown(static_cast<float>(reach));
    const float limit = 1;
    scene_.trees[BodyTrees::statics].searchInOrder(
        [&](const Boxes4& boxes) { return slabs.entries(boxes); }, limit,
        [&](uint32_t index) {
          const uint32_t other = scene_.bodies.slotOf[index];
          if (scene_.ruleBetween(slot_, other) != Rule::block) return;
          const Form obstacle = scene_.bodies.formIn(other);
          // What starts inside must be free to leave.
          if (contains(obstacle, sweep.middle + sweep.shift)) return;
          const auto meet = [&](uint32_t part) { this->meet(sweep, obstacle.part(part), index); };
          if (length(sweep.way) < 4 * reach) {
            obstacle.forEachPartMeeting(covered, meet);
          } else {
            obstacle.forEachPart([&](Box own) { return slabs.entry(own) <= std::min(first_.hit.where.fraction, 1.0); },
                                 meet, narrow(path.from));
          }
        });
  }

  void meet(const Sweep& sweep, const Convex& obstacle, uint32_t index) {
    const auto offer = [&](const SweepHit& hit, double stop) {
      if (std::pair(hit.where.fraction, index) < std::pair(first_.hit.where.fraction, first_.index))
        first_ = {index, hit, stop};
    };
    const auto approachOf = [&](const RayHit& hit) { return -dot(sweep.way, hit.normal); };
    const std::optional<RayHit> core =
        coreRadius_ > 0 ? cast(obstacle, {sweep.middle + sweep.shift, sweep.way, coreRadius_}) : std::nullopt;
    if (core && !core->isBuried && approachOf(*core) > 0) offer({*core, true}, core->fraction);

    const std::optional<SweepHit> outline = isFast_ ? firstContact(sweep, obstacle) : std::nullopt;
    if (!outline || !(approachOf(outline->where) > 0)) return;
    const RayHit& hit = outline->where;
    // A vertex that has swung through a thin wall must be free to come back.
    if (dot(sweep.middle + sweep.shift + sweep.way * hit.fraction - hit.point, hit.normal) <= 0) return;
    const double shrunkBy =
        (1 - kOutlineScale) * (sweep.part.support(narrow(-hit.normal), narrow(sweep.middle)).value + sweep.part.radius);
    const double depthAtEnd = shrunkBy + (1 - hit.fraction) * approachOf(hit);
    if (depthAtEnd > (1 - kOutlineScale) * form_.thickness())
      offer(*outline, std::max(hit.fraction - shrunkBy / approachOf(hit), 0.0));
  }

  Scene& scene_;
  uint32_t slot_;
  bool isFast_;
  const Leg& leg_;
  Form form_;
  double coreRadius_ = 0;
  Obstacle first_;
};

}  // namespace

bool StaticSweep::prepare(const ContactLists& contacts, bool areIncomplete) {
  const Bodies& bodies = scene_.bodies;
  isPressed_.clear();
  if (bodies.range(Zone::fixed).size() == static_cast<uint32_t>(bodies.census().terrain)) return true;
  if (!isPressed_.cover(bodies.range(Zone::awake).size(), areIncomplete)) return false;
  const SlotRange statics = bodies.range(Zone::fixed);
  for (const Contact& contact : contacts.round) {
    if (contact.b - statics.begin >= statics.size()) continue;
    const Disc a = bodies.pose[contact.a];
    const Disc b = bodies.pose[contact.b];
    if (length(centreOf(b) - centreOf(a)) < b[kRadiusLane] + (1 - kPressedDepth) * a[kRadiusLane])
      isPressed_[contact.a] = true;
  }
  for (const PartContact& contact : contacts.parts) {
    if (contact.b - statics.begin >= statics.size()) continue;
    if (std::min(contact.gaps[0], contact.gaps[1]) < -kPressedDepth * contact.thickness) isPressed_[contact.a] = true;
  }
  return true;
}

inline bool StaticSweep::isFast(uint32_t slot) const {
  const Bodies& bodies = scene_.bodies;
  const Float4 moved = bodies.pose[slot] - bodies.previousPose[slot];
  const float radius = bodies.pose[slot][kRadiusLane];
  const Figure* const figure = bodies.figureIn(slot);
  if (figure == nullptr) return dot(centreOf(moved), centreOf(moved)) > (kFastWay * radius) * (kFastWay * radius);
  const float swing = figure->isOnePart() ? 0 : std::abs(moved[2]) * radius;
  return length(centreOf(moved)) + swing > kFastWayOfFigure * figure->thickness;
}

bool StaticSweep::run(const StepContext& step, List<Touch>& impacts) {
  bool hasRoom = true;
  for (uint32_t slot = 0; slot < isPressed_.size(); ++slot) {
    if (isPressed_[slot] || isFast(slot)) hasRoom &= follow(slot, kMostLegs, step, impacts);
  }
  return hasRoom;
}

bool StaticSweep::recheck(uint32_t slot, const StepContext& step, List<Touch>& impacts) {
  return slot >= isPressed_.size() || !(isPressed_[slot] || isFast(slot)) || follow(slot, 1, step, impacts);
}

bool StaticSweep::follow(uint32_t slot, uint32_t mostLegs, const StepContext& step, List<Touch>& impacts) {
  Bodies& bodies = scene_.bodies;
  if ((bodies.flags[slot] & BodyFlags::kSensor) != 0) return true;
  const Figure* const figure = bodies.figureIn(slot);
  const bool wasFast = isFast(slot);
  const Float4 start = bodies.previousPose[slot];
  Float4& pose = bodies.pose[slot];
  Leg leg{{}, widen(centreOf(pose)) - widen(centreOf(start))};
  if (figure != nullptr && !figure->isOnePart()) leg.turnAtEnd = turnOf(pose[2] - start[2]);

  bool hasRoom = true;
  for (uint32_t legs = 0; legs < mostLegs; ++legs) {
    const Obstacle obstacle = Lookout(scene_, slot, wasFast, leg).look();
    if (obstacle.index == UINT32_MAX && legs == 0) return true;
    if (obstacle.index == UINT32_MAX) {
      leg.shift = leg.shift + leg.way;
      break;
    }
    // Parts were swept along chords, which after a large turn say little of where they would stop. So the body takes
    // the blow, and goes its way again without turning.
    const bool startsAgain = leg.turnAtEnd.x < kCosineOfSmallTurn && legs == 0;
    const Vec2 wholeWay = leg.way;
    const Vec2 rest = leg.way * (1 - obstacle.stop);
    leg.shift = leg.shift + leg.way * obstacle.stop;
    if (figure != nullptr && legs == 0) {
      pose[2] = start[2] + (pose[2] - start[2]) * static_cast<float>(obstacle.stop);
      leg.turnAtStart = leg.turnAtEnd = turnOf(pose[2] - start[2]);
    }

    const RayHit& hit = obstacle.hit.where;
    const Vec2f towards = narrow(-hit.normal);
    Vec2f lever = narrow(hit.point - (widen(centreOf(start)) + leg.shift));
    if (figure == nullptr) {
      lever = towards * start[kRadiusLane];
    } else if (figure->isOnePart() && obstacle.hit.isByOwnVertex) {
      lever = rotated(leverOf(*figure, unrotated(towards, figure->turn())), figure->turn());
    }
    const uint32_t other = bodies.slotOf[obstacle.index];
    const double depth = std::max(-dot(rest, hit.normal), 0.0);
    const Impact impact{towards, lever, static_cast<float>(depth), bodies.material[other]};
    const Blow blow = strike(bodies, slot, impact, true, step);
    hasRoom &= impacts.push({slot, other, narrow(hit.point), towards, 0, blow.impulse});
    leg.way = slide(rest, hit.normal, bodies.thicknessIn(slot)) + hit.normal * (depth * blow.restitution);
    if (!startsAgain) continue;
    leg = {{}, wholeWay};
    pose[2] = start[2];
  }
  const Vec2f end = narrow(widen(centreOf(start)) + leg.shift);
  pose = Float4{end.x, end.y, pose[2], pose[kRadiusLane]};
  return hasRoom;
}

}  // namespace scree
