#include "collision/narrow_phase.h"

#include "geometry/seams.h"

namespace scree {
namespace {

// Shares of the thickness.
/// How far ahead a contact may look. The geometry is that of the step's start, and goes wrong farther out.
constexpr float kFarthestLook = 1;
/// A bounce ahead of time leaves a gap as large.
constexpr float kFarthestBouncyLook = 0.5F;
/// Resting bodies sink in by less than this, so a corner that reaches no deeper is no obstacle.
constexpr float kSlop = 0.04F;
/// By which the second body's edge must be better than the first's.
constexpr float kEdgeBias = 0.001F;

/// One of the two bodies, or a wall.
struct Side {
  Vec2f pivot;
  Vec2f velocity;
  float spin = 0;
  float inverseRadius = 0;
  /// How fast turning can move its surface outwards.
  float swing = 0;
  float restitution = 0;

  Side() = default;
  [[gnu::always_inline]] Side(const Bodies& bodies, uint32_t slot)
      : pivot(centreOf(bodies.pose[slot])),
        velocity(centreOf(bodies.velocity[slot])),
        spin(bodies.velocity[slot][2]),
        inverseRadius(1 / bodies.pose[slot][kRadiusLane]),
        swing((bodies.flags[slot] & BodyFlags::kFigure) != 0 ? std::abs(spin) * bodies.pose[slot][kRadiusLane] : 0),
        restitution(bodies.material[slot][3]) {}

  [[nodiscard]] Vec2f velocityAt(Vec2f point) const { return velocity + leftOf(point - pivot) * spin; }
};

/// Turns the manifolds of one pair of bodies into contacts.
class Meeting {
 public:
  [[gnu::always_inline]] Meeting(const Contact& pair, const Bodies& bodies, float thickness, float dt,
                                 List<PartContact>& contacts)
      : pair_(pair),
        a_(bodies, pair.a),
        b_(pair.b >= kFirstWall ? Side() : Side(bodies, pair.b)),
        thickness_(thickness),
        dt_(dt),
        farthest_(thickness * (a_.restitution + b_.restitution > 0 ? kFarthestBouncyLook : kFarthestLook)),
        reach_(reachAt(length(b_.velocity - a_.velocity) + a_.swing + b_.swing)),
        contacts_(contacts) {}

  /// Parts farther apart than this get no contact.
  [[nodiscard]] float reach() const { return reach_; }

  /// Their boxes are within reach.
  [[nodiscard]] bool collide(const Form& a, const Form& b) {
    if (a.isOnePart() && b.isOnePart()) {
      collide(a, 0, b, 0);
      return hasRoom_;
    }
    a.forEachPartMeeting(b.box().grown(reach_), [&](uint32_t partA) {
      // The pairs that are left when memory runs out could take hours.
      if (!hasRoom_) return;
      b.forEachPartMeeting(a.boxOfPart(partA).grown(reach_), [&](uint32_t partB) { collide(a, partA, b, partB); });
    });
    return hasRoom_;
  }

  [[nodiscard]] bool collideWithWall(const Form& a, Vec2f normal, float limit) {
    const auto isNear = [&](Box box) {
      return std::max(dot(box.low(), normal), dot(box.high(), normal)) + reach_ > limit;
    };
    a.forEachPart(isNear, [&](uint32_t part) { add(manifoldWithWall(a.part(part), normal, limit), part, 0); });
    return hasRoom_;
  }

 private:
  [[nodiscard]] float reachAt(float approach) const {
    return kContactMargin * thickness_ + std::min(std::max(approach * dt_, 0.0F), farthest_);
  }

  void collide(const Form& a, uint32_t numberA, const Form& b, uint32_t numberB) {
    const Convex partA = a.part(numberA);
    const Convex partB = b.part(numberB);
    const Separation separation = separationOf(partA, partB, reach_, kEdgeBias * thickness_);
    if (separation.gap >= reach_) return;
    if ((partA.corners != nullptr || partB.corners != nullptr) && !isOnOutlines(partA, partB, separation)) {
      const std::optional<Manifold> out = separation.gap < 0 ? wayOut(a, partA, b, partB) : std::nullopt;
      if (out) add(*out, numberA, numberB);
      return;
    }
    const Manifold manifold = manifoldOf(partA, partB, separation);
    const bool isFalse = separation.face == Separation::Face::neither
                             ? willPass(manifold, partA.radius + partB.radius)
                             : onlyGraze(partA, partB, manifold, kSlop * thickness_);
    if (!isFalse) add(manifold, numberA, numberB);
  }

  /// Whether two round corners that are still apart will slip by each other, although they close along the normal.
  [[nodiscard]] bool willPass(const Manifold& manifold, float radii) const {
    const auto [at, gap] = manifold.points[0];
    const Vec2f relative = b_.velocity - a_.velocity;
    if (gap <= 0 || -dot(relative, manifold.normal) * dt_ <= gap) return false;
    const float aside = std::abs(cross(manifold.normal, relative)) * (gap + radii);
    return aside > (radii - kSlop * thickness_) * length(relative);
  }

  void add(const Manifold& manifold, uint32_t partA, uint32_t partB) {
    const Vec2f normal = manifold.normal;
    hasRoom_ = hasRoom_ && contacts_.makeRoom(1);
    if (!hasRoom_) return;
    PartContact& contact = *contacts_.end();
    contact = {pair_.a, pair_.b, partA, partB, normal, {}, {}, {}, 0, 0, thickness_, 0, {}, 0, 0};
    for (const auto& [at, gap] : std::span(manifold.points.data(), manifold.count)) {
      if (gap >= kContactMargin * thickness_ && gap >= reachAt(dot(a_.velocityAt(at) - b_.velocityAt(at), normal)))
        continue;
      const Vec2f leverA = (at - a_.pivot) * a_.inverseRadius;
      const Vec2f leverB = (at - b_.pivot) * b_.inverseRadius;
      const uint32_t point = contact.pointCount++;
      contact.gaps[point] = gap;
      contact.armsA[point] = cross(leverA, normal);
      contact.armsB[point] = cross(leverB, normal);
      // Both points lie on one tangent, so one friction impulse serves them.
      if (gap > contact.gaps[0]) continue;
      contact.tangentArmA = dot(leverA, normal);
      contact.tangentArmB = dot(leverB, normal);
    }
    if (contact.pointCount > 0) contacts_.extend(1);
  }

  Contact pair_;
  Side a_;
  Side b_;
  float thickness_;
  float dt_;
  float farthest_;
  float reach_;
  List<PartContact>& contacts_;
  bool hasRoom_ = true;
};

}  // namespace

bool addFiguresAtWalls(const Bodies& bodies, const Walls& walls, float dt, List<Contact>& pairs) {
  if (walls.isOpen() || bodies.census().movingFigures == 0) return true;
  for (uint32_t slot = 0; bodies.isAwake(slot); ++slot) {
    const Float4 pose = bodies.pose[slot];
    const Float4 approach = max(Walls::outwards(bodies.velocity[slot]) * dt, Float4{});
    uint32_t sides = laneBits(walls.gaps(pose) < approach + splatLane<kRadiusLane>(pose) * kContactMargin);
    for (; sides != 0 && (bodies.flags[slot] & BodyFlags::kFigure) != 0; sides &= sides - 1) {
      if (!pairs.push({slot, kFirstWall + lowestBit(sides), 0, 0})) return false;
    }
  }
  return true;
}

bool collideParts(const Contact& pair, const Bodies& bodies, const Walls& walls, float dt,
                  List<PartContact>& contacts) {
  const bool isWall = pair.b >= kFirstWall;
  // What cannot be pushed sets no tolerance: it may be a line.
  const float own = bodies.thicknessIn(pair.a);
  Meeting meeting(pair, bodies, bodies.isDynamic(pair.b) ? std::min(own, bodies.thicknessIn(pair.b)) : own, dt,
                  contacts);
  if (isWall) {
    const uint32_t side = pair.b - kFirstWall;
    return meeting.collideWithWall(bodies.formIn(pair.a), centreOf(Walls::normal(side)), walls.limit(side));
  }
  return !bodies.boxIn(pair.a).meets(bodies.boxIn(pair.b).grown(meeting.reach())) ||
         meeting.collide(bodies.formIn(pair.a), bodies.formIn(pair.b));
}

}  // namespace scree
