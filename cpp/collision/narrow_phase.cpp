#include "collision/narrow_phase.h"

#include "geometry/seams.h"

namespace scree {
namespace {

// Shares of the thickness.
/// The largest speculative distance. The geometry is that of the step's start, and goes wrong farther out.
constexpr float kMaxSpeculativeDistance = 1;
/// A bounce ahead of time leaves a separation as large.
constexpr float kMaxBouncySpeculativeDistance = 0.5F;
/// Resting bodies sink in by less than this, so a corner that reaches no deeper is no obstacle.
constexpr float kSlop = 0.04F;
/// By which the second body's edge must be better than the first's.
constexpr float kEdgeBias = 0.001F;

/// Of the bounding radius. A thinner body gets the speculative distance of one so thick, or thin ones would cross.
constexpr float kMinThicknessShare = 0.25F;

/// One of the two bodies, or a wall.
struct Side {
  Vec2f centreOfMass;
  Vec2f velocity;
  float spin = 0;
  float inverseRadius = 0;
  /// How fast turning can move its surface outwards.
  float swing = 0;
  float restitution = 0;

  Side() = default;
  [[gnu::always_inline]] Side(const Bodies& bodies, uint32_t slot)
      : centreOfMass(centreOf(bodies.pose[slot])),
        velocity(centreOf(bodies.velocity[slot])),
        spin(bodies.velocity[slot][2]),
        inverseRadius(1 / bodies.pose[slot][kRadiusLane]),
        swing((bodies.flags[slot] & BodyFlags::kCompound) != 0 ? std::abs(spin) * bodies.pose[slot][kRadiusLane] : 0),
        restitution(bodies.material[slot][3]) {}

  [[nodiscard]] Vec2f velocityAt(Vec2f point) const { return velocity + leftOf(point - centreOfMass) * spin; }
};

/// Turns the manifolds of one pair of bodies into contacts.
class PairCollider {
 public:
  [[gnu::always_inline]] PairCollider(const SortEntry& pair, const Bodies& bodies, float thickness,
                                      const StepContext& step, List<ConvexContact>& contacts)
      : pair_(pair),
        a_(bodies, pair.a),
        b_(pair.b >= kFirstWall ? Side() : Side(bodies, pair.b)),
        thickness_(thickness),
        dt_(step.dt),
        margin_(marginOf(step)),
        farthest_(std::max(thickness, kMinThicknessShare * smallerRadius(bodies)) *
                  (a_.restitution + b_.restitution > 0 ? kMaxBouncySpeculativeDistance : kMaxSpeculativeDistance)),
        reach_(reachAt(length(b_.velocity - a_.velocity) + a_.swing + b_.swing)),
        contacts_(contacts) {}

  /// Children farther apart than this get no contact.
  [[nodiscard]] float reach() const { return reach_; }

  /// Their boxes are within reach.
  [[nodiscard]] bool collide(const ShapeView& a, const ShapeView& b) {
    if (a.isConvex() && b.isConvex()) {
      collide(a, 0, b, 0);
      return hasRoom_;
    }
    a.forEachChildOverlapping(b.box().grown(reach_), [&](uint32_t childA) {
      // The pairs that are left when memory runs out could take hours.
      if (!hasRoom_) return;
      b.forEachChildOverlapping(a.boxOfChild(childA).grown(reach_),
                                [&](uint32_t childB) { collide(a, childA, b, childB); });
    });
    return hasRoom_;
  }

  [[nodiscard]] bool collideWithWall(const ShapeView& a, Vec2f normal, float limit) {
    const auto isNear = [&](Box box) {
      return std::max(dot(box.low(), normal), dot(box.high(), normal)) + reach_ > limit;
    };
    a.forEachChild(isNear, [&](uint32_t child) { add(manifoldWithWall(a.child(child), normal, limit), child, 0); });
    return hasRoom_;
  }

 private:
  [[nodiscard]] float smallerRadius(const Bodies& bodies) const {
    const float own = bodies.pose[pair_.a][kRadiusLane];
    return bodies.isDynamic(pair_.b) ? std::min(own, bodies.pose[pair_.b][kRadiusLane]) : own;
  }

  /// Within it there is a contact whichever way the two move. It covers what gravity can add to their approach.
  [[nodiscard]] float marginOf(const StepContext& step) const {
    const float margin = std::max(kContactMargin * thickness_, std::min(step.fall, thickness_));
    if (step.maxMargin <= kContactMargin) return margin;
    const float speed = length(a_.velocity) + length(b_.velocity) + a_.swing + b_.swing;
    return std::max(margin, std::min(step.maxMargin * thickness_, speed * (kMarginSteps * dt_)));
  }

  [[nodiscard]] float reachAt(float approach) const {
    return margin_ + std::min(std::max(approach * dt_, 0.0F), farthest_);
  }

  void collide(const ShapeView& a, uint32_t numberA, const ShapeView& b, uint32_t numberB) {
    const Convex childA = a.child(numberA);
    const Convex childB = b.child(numberB);
    const Separation separation = separationOf(childA, childB, reach_, kEdgeBias * thickness_);
    if (separation.distance >= reach_) return;
    if ((childA.corners != nullptr || childB.corners != nullptr) && !isOnOutlines(childA, childB, separation)) {
      const std::optional<Manifold> out = separation.distance < 0 ? exitManifold(a, childA, b, childB) : std::nullopt;
      if (out) add(*out, numberA, numberB);
      return;
    }
    const Manifold manifold = manifoldOf(childA, childB, separation);
    const bool isFalse = separation.face == Separation::Face::neither
                             ? willPass(manifold, childA.radius + childB.radius)
                             : isCornerGraze(childA, childB, manifold, kSlop * thickness_);
    if (!isFalse) add(manifold, numberA, numberB);
  }

  /// Whether two round corners that are still apart will slip by each other, although they close along the normal.
  [[nodiscard]] bool willPass(const Manifold& manifold, float radii) const {
    const auto [at, separation] = manifold.points[0];
    const Vec2f relative = b_.velocity - a_.velocity;
    if (separation <= 0 || -dot(relative, manifold.normal) * dt_ <= separation) return false;
    const float aside = std::abs(cross(manifold.normal, relative)) * (separation + radii);
    return aside > (radii - kSlop * thickness_) * length(relative);
  }

  void add(const Manifold& manifold, uint32_t childA, uint32_t childB) {
    const Vec2f normal = manifold.normal;
    hasRoom_ = hasRoom_ && contacts_.makeRoom(1);
    if (!hasRoom_) return;
    ConvexContact& contact = *contacts_.end();
    contact = {pair_.a, pair_.b, childA, childB, normal, {}, {}, {}, 0, 0, thickness_, 0, {}, 0, 0};
    contact.reference.separations[1] = thickness_;
    for (const auto& [at, separation] : std::span(manifold.points.data(), manifold.count)) {
      if (separation >= margin_ && separation >= reachAt(dot(a_.velocityAt(at) - b_.velocityAt(at), normal))) {
        contact.reference.separations[1] = std::min(separation, thickness_);
        continue;
      }
      const Vec2f anchorArmA = (at - a_.centreOfMass) * a_.inverseRadius;
      const Vec2f anchorArmB = (at - b_.centreOfMass) * b_.inverseRadius;
      const uint32_t point = contact.pointCount++;
      contact.separations[point] = separation;
      contact.armsA[point] = cross(anchorArmA, normal);
      contact.armsB[point] = cross(anchorArmB, normal);
      // Both points lie on one tangent, so one friction impulse serves them.
      if (separation > contact.separations[0]) continue;
      contact.tangentArmA = dot(anchorArmA, normal);
      contact.tangentArmB = dot(anchorArmB, normal);
    }
    if (contact.pointCount > 0) contacts_.extend(1);
  }

  SortEntry pair_;
  Side a_;
  Side b_;
  float thickness_;
  float dt_;
  float margin_;
  float farthest_;
  float reach_;
  List<ConvexContact>& contacts_;
  bool hasRoom_ = true;
};

}  // namespace

bool addCompoundsAtWalls(const Bodies& bodies, const Walls& walls, const StepContext& step, List<SortEntry>& pairs) {
  if (walls.isOpen() || bodies.counts().movingCompounds == 0) return true;
  for (uint32_t slot = 0; bodies.isAwake(slot); ++slot) {
    const Float4 pose = bodies.pose[slot];
    const Float4 approach = max(Walls::outwards(bodies.velocity[slot]) * step.dt, Float4{});
    uint32_t sides = laneBits(walls.separations(pose) < approach + splatLane<kRadiusLane>(pose) * step.maxMargin);
    for (; sides != 0 && (bodies.flags[slot] & BodyFlags::kCompound) != 0; sides &= sides - 1) {
      if (!pairs.push({slot, kFirstWall + lowestBit(sides)})) return false;
    }
  }
  return true;
}

bool collideChildren(const SortEntry& pair, const Bodies& bodies, const Walls& walls, const StepContext& step,
                     List<ConvexContact>& contacts) {
  const bool isWall = pair.b >= kFirstWall;
  PairCollider collider(pair, bodies, thicknessOfPair(bodies, pair.a, pair.b), step, contacts);
  if (isWall) {
    const uint32_t side = pair.b - kFirstWall;
    return collider.collideWithWall(bodies.shapeIn(pair.a), centreOf(Walls::normal(side)), walls.limit(side));
  }
  return !bodies.boxIn(pair.a).overlaps(bodies.boxIn(pair.b).grown(collider.reach())) ||
         collider.collide(bodies.shapeIn(pair.a), bodies.shapeIn(pair.b));
}

}  // namespace scree
