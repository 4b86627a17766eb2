// Whatever a caller could have given goes through the same checks as a call. The rest is held to what a step can make.
#include "body/checks.h"
#include "snapshot/bytes.h"
#include "snapshot/snapshot.h"

namespace scree {
namespace {

/// A centre of mass stays within the edge of the world, and the origin within a shape's reach of it.
constexpr float kFarthest = 1e10F;
/// Its square must be finite.
constexpr float kFastest = 4 * kOverflowSpeed;
/// The fastest spin, for the longest steps between two unwindings.
constexpr float kLargestAngle = 1e25F;
constexpr float kFinite = std::numeric_limits<float>::max();
constexpr double kRoundingShare = 1e-5;
constexpr uint64_t kHighestId = uint64_t{1} << 53U;

Status refusal(const char* reason) { return {Fault::badSnapshot, "the snapshot", reason}; }

std::optional<double> unlessAbsent(double value) {
  return value == format::kAbsent ? std::nullopt : std::optional(value);
}

Float4 toLanes(const std::array<float, 3>& v) { return Float4{v[0], v[1], v[2], 0}; }

bool isWithin(Float4 values, Float4 limits) { return all((values <= limits) & (values >= -limits)); }

BodyType typeOf(const format::Traits& t) {
  return std::array{BodyType::dynamic, BodyType::kinematic, BodyType::fixed}[t.type];
}

BodyChanges changesOf(const format::Traits& t) {
  BodyChanges changes;
  ((t.flags & format::Traits::ownMass) != 0 ? changes.mass : changes.density) = t.massOrDensity;
  changes.friction = t.friction;
  changes.restitution = t.restitution;
  changes.damping = t.damping;
  changes.spinDamping = t.spinDamping;
  changes.gravityScale = t.gravityScale;
  changes.layer = t.layer;
  changes.type = typeOf(t);
  changes.fixedRotation = (t.flags & format::Traits::fixedRotation) != 0;
  changes.sensor = (t.flags & format::Traits::sensor) != 0;
  changes.events = (t.flags & format::Traits::events) != 0;
  return changes;
}

}  // namespace

class Snapshot::Reader {
 public:
  Reader(std::span<const std::byte> bytes, World& world) : world_(world), bodies_(world.scene_.bodies), in_(bytes) {}

  Status read() {
    using Section = void (Reader::*)();
    for (const Section section :
         {&Reader::readOptions, &Reader::readBodies, &Reader::checkIslands, &Reader::readLinks, &Reader::readContacts,
          &Reader::readSleep, &Reader::readLoads, &Reader::readOpenPairs, &Reader::readExtras}) {
      if (in_.isWell()) (this->*section)();
    }
    if (in_.ranOut()) return kOutOfMemory;
    return in_.require(in_.isAtEnd()) ? Status{} : refusal("describes no world that could exist");
  }

 private:
  void readOptions() {
    const auto o = in_.take<format::Options>();
    SettingChanges changes;
    changes.gravityX = o.gravityX;
    changes.gravityY = o.gravityY;
    changes.bounds = Bounds{o.minX, o.minY, o.maxX, o.maxY};
    if (o.restitutionThreshold != -1) changes.restitutionThreshold = o.restitutionThreshold;
    changes.fixedStep = o.fixedStep;
    changes.groundElevation = o.groundElevation;
    changes.substeps = o.substeps;
    changes.sleep = o.sleep != 0;
    in_.require(!world_.configure(changes).failed());
    for (uint32_t a = 0; a < LayerRules::kLayers; ++a) {
      for (uint32_t bits = o.ignored[a] | o.overlapped[a]; bits != 0; bits &= bits - 1) {
        world_.scene_.rules.set(a, lowestBit(bits),
                                ((o.ignored[a] >> lowestBit(bits)) & 1U) != 0 ? Rule::ignore : Rule::overlap);
      }
    }

    const auto clocks = in_.take<format::Clocks>();
    in_.require(clocks.unsimulated >= -kMaxStep && clocks.unsimulated <= 8 * kMaxStep && clocks.sinceSleepCheck >= 0 &&
                clocks.sinceSleepCheck <= 1 && clocks.substep >= 0 && clocks.substep <= kMaxStep &&
                clocks.bodiesSinceSort <= IdPool::kMaxIndices);
    world_.unsimulated_ = clocks.unsimulated;
    world_.sleep_.sinceCheck_ = clocks.sinceSleepCheck;
    world_.contacts_.setPreviousH(clocks.substep);
    world_.stepCount_ = clocks.steps;
    world_.stepsSinceSort_ = clocks.stepsSinceSort;
    world_.unsortedCount_ = clocks.bodiesSinceSort;
  }

  /// Leaves a mark in `unseen_` for each living index, and returns how many they are.
  uint32_t readIds(IdPool& ids) {
    std::array<List<uint32_t>, 2> lists;
    for (List<uint32_t>& list : lists) {
      const uint32_t count = in_.takeCount<uint32_t>();
      if (in_.require(count <= IdPool::kMaxIndices) && in_.requireRoom(list.makeRoom(count)))
        in_.takeAll(list.extend(count), count);
    }
    const auto& [lives, free] = lists;
    unseen_.clear();
    if (!in_.requireRoom(ids.reserve(lives.size()) && unseen_.cover(lives.size(), true))) return 0;
    for (const uint32_t index : free) in_.require(see(index) && lives[index] % 2 == 0);
    if (!in_.isWell()) return 0;
    ids.restore(lives, free);
    uint32_t living = 0;
    for (uint32_t index = 0; index < lives.size(); ++index) {
      // Only one that has used up its generations is neither.
      in_.require(!unseen_[index] || ids.isLive(index) || lives[index] == 0);
      unseen_[index] = ids.isLive(index);
      living += ids.isLive(index) ? 1 : 0;
    }
    return living;
  }

  /// True once for each marked index.
  bool see(uint32_t index) { return index < unseen_.size() && std::exchange(unseen_[index], false); }

  void readBodies() {
    const uint32_t living = readIds(bodies_.idsToRestore());
    const uint32_t count = in_.takeCount<format::Body>();
    // The indices that are free cost bytes too, if fewer.
    if (!in_.require(count == living) || !in_.requireRoom(bodies_.reserveSlots(count, bodies_.ids().indexCount())))
      return;
    std::fill_n(bodies_.slotOf.data(), bodies_.ids().indexCount(), Bodies::kNoSlot);
    // Writing them in order first brings them into the cache, where the bodies come in no order.
    std::fill_n(bodies_.traits.data(), bodies_.ids().indexCount(), BodyTraits{});
    BodyState state;
    Zone lastZone = Zone::awake;
    for (uint32_t slot = 0; slot < count; ++slot) {
      const auto body = in_.take<format::Body>();
      const bool hasTraits = (body.flags & format::Body::newTraits) != 0;
      if (!in_.require(see(body.index) && body.tag <= INT32_MAX && body.flags < format::Body::unknown &&
                       (hasTraits || slot > 0)))
        return;
      if (hasTraits) readTraits(state);
      const bool isAsleep = (body.flags & format::Body::asleep) != 0;
      const Zone zone = isAsleep ? Zone::asleep : zoneOf(state.traits.type);
      in_.require(std::exchange(lastZone, zone) <= zone && (!isAsleep || state.traits.type == BodyType::dynamic));
      if (isAsleep && in_.requireRoom(world_.sleep_.reserveIslands(0)))
        world_.sleep_.nextInIsland_[body.index] = in_.take<uint32_t>();

      const Bodies::Motion motion{toLanes(body.pose), toLanes(body.previousPose), toLanes(body.velocity),
                                  body.sleepTime};
      const Float4 limits{kFarthest, kFarthest, kLargestAngle, 0};
      in_.require(isWithin(motion.pose, limits) && isWithin(motion.previousPose, limits) &&
                  isWithin(motion.velocity, splat(kFastest)));
      state.traits.tag = static_cast<int32_t>(body.tag);
      state.angle = body.pose[2];
      readShapes(body, state);
      if ((traitFlags_ & format::Traits::heights) != 0) readHeights(state);
      if (!in_.isWell() || !in_.require(!checkBody(state).failed())) return;
      bodies_.restore(body.index, state, shapes_, zone, motion);
    }
    bodies_.settleSlots();
    world_.overlaps_.markRestingChanged();
  }

  void readTraits(BodyState& state) {
    const auto traits = in_.take<format::Traits>();
    state = {};
    in_.require(traits.type <= 2 && traits.flags < format::Traits::unknown &&
                kCoordinateRange.holds(traits.shapeAngle) && !applyChanges(changesOf(traits), state).failed());
    traitFlags_ = traits.flags;
    shapeAngle_ = traits.shapeAngle;
  }

  /// Leaves `shapes_` empty for a circle.
  void readShapes(const format::Body& body, BodyState& state) {
    shapes_.clear();
    if (body.radius != 0) {
      in_.require(kRadiusRange.holds(body.radius));
      state.traits.radius = body.radius;
      state.traits.shapeAngle = shapeAngle_;
      state.massData = circleMassData(body.radius);
      state.x = body.pose[0];
      state.y = body.pose[1];
      return;
    }
    const auto compound = in_.take<format::CompoundShape>();
    const uint32_t words = in_.checkCount<double>(compound.shapeLength);
    if (!in_.requireWithin(std::array{compound.originX, compound.originY}, kFarthest) ||
        !in_.requireRoom(shapes_.makeRoom(words)))
      return;
    in_.takeAll(shapes_.extend(words), words);
    state.x = compound.originX;
    state.y = compound.originY;
    if (in_.require(!applyShapes(shapes_, state).failed())) in_.requireRoom(bodies_.reserveShapes(shapes_));
    // At any angle, the origin lies as far from the centre of mass as the shapes say.
    const Vec2 origin{state.x, state.y};
    const Vec2 centreOfMass{body.pose[0], body.pose[1]};
    const double arm = length(state.localCentre());
    in_.require(std::abs(length(origin - centreOfMass) - arm) <= kRoundingShare * (length(origin) + arm + kMinRadius));
  }

  void readHeights(BodyState& state) {
    const auto heights = in_.take<format::Heights>();
    BodyChanges changes;
    changes.elevation.emplace(unlessAbsent(heights.elevation));
    changes.maxStep.emplace(unlessAbsent(heights.maxStep));
    changes.maxDrop.emplace(unlessAbsent(heights.maxDrop));
    if (in_.require(!applyChanges(changes, state).failed())) in_.requireRoom(bodies_.reserveHeights(state, 0));
  }

  /// The rings must be a permutation of the sleepers.
  void checkIslands() {
    const SlotRange sleepers = bodies_.range(Zone::asleep);
    for (uint32_t slot = sleepers.begin; slot < sleepers.end; ++slot) unseen_[bodies_.indexAt[slot]] = true;
    for (uint32_t slot = sleepers.begin; slot < sleepers.end; ++slot)
      in_.require(see(world_.sleep_.nextInIsland_[bodies_.indexAt[slot]]));
  }

  void readLinks() {
    Links& links = world_.scene_.links;
    const uint32_t living = readIds(links.idsToRestore());
    const uint32_t count = in_.takeCount<format::Link>();
    if (!in_.require(count == living) || (count > 0 && !in_.requireRoom(links.reserve(0)))) return;
    for (uint32_t i = 0; i < count; ++i) {
      const auto r = in_.take<format::Link>();
      LinkDef def{{r.a, r.b},
                  {{{r.anchorA[0], r.anchorA[1]}, {r.anchorB[0], r.anchorB[1]}}},
                  {r.point[0], r.point[1]},
                  unlessAbsent(r.length),
                  unlessAbsent(r.minLength),
                  unlessAbsent(r.maxLength),
                  r.hertz,
                  r.dampingRatio,
                  r.breakForce,
                  r.collide != 0};
      in_.requireWithin(std::array{r.impulses[0], r.impulses[1], r.impulses[2], r.force}, kFinite);
      in_.require(see(r.index) && r.collide <= 1 && bodies_.ids().isLive(r.a) &&
                  (r.b == LinkDef::kNoBody || bodies_.ids().isLive(r.b)));
      if (!in_.isWell() || !in_.require(!applyChanges({}, bodies_, links, def).failed())) return;
      links.restore(r.index, def, {r.impulses, {r.force, 0}});
    }
  }

  bool requirePair(uint32_t a, uint32_t b) {
    return in_.require(a < bodies_.count() && a != b && (b < bodies_.count() || b >= kFirstWall));
  }

  ConvexContact contactOf(const format::ConvexContact& r) {
    requirePair(r.a, r.b);
    in_.require(r.pointCount <= 2);
    in_.requireWithin(std::array{r.normalX, r.normalY, r.arms[0], r.arms[1], r.normalImpulses[0], r.normalImpulses[1],
                                 r.tangentImpulse},
                      kFinite);
    return {r.a, r.b, r.childA,     r.childB,         {r.normalX, r.normalY}, {}, r.arms, {}, 0,
            0,   0,   r.pointCount, r.normalImpulses, r.tangentImpulse,       0};
  }

  void readContacts() {
    ContactLists& lists = world_.contacts_.previousToRestore();
    uint32_t count = in_.takeCount<format::CircleContact>();
    for (in_.requireRoom(lists.circles.makeRoom(count)); count > 0 && in_.isWell(); --count) {
      const auto r = in_.take<format::CircleContact>();
      requirePair(r.a, r.b);
      in_.requireWithin(std::array{r.normalImpulse, r.tangentImpulse}, kFinite);
      lists.circles.add({r.a, r.b, r.normalImpulse, r.tangentImpulse});
    }
    count = in_.takeCount<format::ConvexContact>();
    for (in_.requireRoom(lists.convex.makeRoom(count)); count > 0 && in_.isWell(); --count) {
      lists.convex.add(contactOf(in_.take<format::ConvexContact>()));
    }
  }

  void readSleep() {
    Sleep& sleep = world_.sleep_;
    uint32_t count = in_.takeCount<format::SleepingContact>();
    for (in_.requireRoom(count == 0 || sleep.reserveIslands(count)); count > 0 && in_.isWell(); --count) {
      const auto r = in_.take<format::SleepingContact>();
      const ConvexContact contact = contactOf(r.contact);
      if (!in_.requireWithin(std::array{r.x, r.y, r.separation, r.impulse}, kFinite)) return;
      sleep.contacts().restore(contact, {contact.a, contact.b, {r.x, r.y}, contact.normal, r.separation, r.impulse},
                               bodies_);
    }
    sleep.contacts().finishRestoring(bodies_);
    for (count = in_.takeCount<format::Area>(); count > 0 && in_.isWell(); --count) {
      const auto r = in_.take<format::Area>();
      in_.requireWithin(std::array{r.minX, r.minY, r.maxX, r.maxY}, kFinite);
      in_.requireRoom(sleep.disturbed_.push({Float4{r.minX, r.minY, -r.maxX, -r.maxY}}));
    }
  }

  void readLoads() {
    for (ForceColumn* column : world_.forces_.pending()) {
      const auto begin = in_.take<uint32_t>();
      const uint32_t count = in_.takeCount<format::Load>();
      if (!in_.require(uint64_t{begin} + count <= bodies_.ids().indexCount()) ||
          !in_.requireRoom(column->reserve(begin + count)))
        return;
      for (uint32_t index = begin; index < begin + count; ++index) {
        const auto load = in_.take<std::array<float, 3>>();
        if (in_.requireWithin(load, kOverflowImpulse)) column->restore(index, toLanes(load));
      }
    }
  }

  void readOpenPairs() {
    List<ContactEvent>& pairs = world_.events_.openPairs();
    uint32_t count = in_.takeCount<format::OpenPair>();
    for (in_.requireRoom(pairs.makeRoom(count)); count > 0 && in_.isWell(); --count) {
      const auto r = in_.take<format::OpenPair>();
      in_.require(r.a > 0 && (r.b == 0 || r.a < r.b) && std::max(r.a, r.b) <= kHighestId &&
                  (pairs.empty() || pairs.back().pair() < std::pair{r.a, r.b}));
      pairs.add(
          {.a = r.a, .b = r.b, .tagA = r.tagA, .tagB = r.tagB, .point = {}, .normal = {}, .sensor = r.sensor != 0});
    }
  }

  void readExtras() {
    const auto kind = in_.take<uint32_t>();
    constexpr std::array kKinds{BroadPhaseKind::grid, BroadPhaseKind::quadtree, BroadPhaseKind::bvh,
                                BroadPhaseKind::brute};
    if (!in_.require(kind < kKinds.size())) return;
    world_.settings_.broadPhase = kKinds[kind];
    world_.pairSearch_.setKind(world_.settings_.broadPhase);

    List<ContactEvent>& touches = world_.report_.all();
    uint32_t count = in_.takeCount<format::ContactResult>();
    for (in_.requireRoom(touches.makeRoom(count)); count > 0 && in_.isWell(); --count) {
      const auto r = in_.take<format::ContactResult>();
      const Id a = bodies_.ids().idAt(r.a);
      const Id b = bodies_.ids().idAt(r.b);
      in_.require(a != 0 && (b > a || r.b == UINT32_MAX));
      in_.requireWithin(std::array{r.x, r.y, r.normalX, r.normalY, r.depth, r.impulse}, kFinite);
      touches.add({a, b, 0, 0, {r.x, r.y}, {r.normalX, r.normalY}, r.depth, r.impulse, r.sensor != 0});
    }
  }

  World& world_;
  Bodies& bodies_;
  ByteReader in_;
  List<bool> unseen_;
  List<double> shapes_;
  /// Of the last traits.
  uint32_t traitFlags_ = 0;
  double shapeAngle_ = 0;
};

Status Snapshot::read(std::span<const std::byte> bytes, World& world) {
  const auto header = ByteReader(bytes).take<format::Header>();
  if (header.magic != format::kMagic) return refusal("does not begin as a snapshot does");
  if (header.version != format::kVersion) return refusal("has a format that only another version of scree2d can read");
  if (header.length != bytes.size() || bytes.size() % sizeof(uint32_t) != 0)
    return refusal("has been cut short or added to");
  const std::span<const std::byte> rest = bytes.subspan(sizeof header);
  if (header.checksum != checksumOf(rest)) return refusal("is damaged: its checksum is wrong");
  return Reader(rest, world).read();
}

}  // namespace scree
