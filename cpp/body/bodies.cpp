// What a body is. Where it is kept is in body_slots.cpp.
#include "body/bodies.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "core/threads.h"

namespace scree {
namespace {

/// The slots past the last range act as one more, from which bodies come and to which they go.
constexpr size_t kOutside = 4;
/// A body keeps its contacts' impulses unless its mass drops by more than this factor at once.
constexpr float kMostLightening = 1.1F;
constexpr double kMostSlenderness = 32;
/// Of radius^2 * mass / inertia, so that the spin factor of the lightest body stays finite.
constexpr double kMostSpinShare = 1e12;

size_t rangeFor(BodyType type) { return static_cast<size_t>(zoneOf(type)); }

Float4 toLanes(double a, double b, double c, double d) {
  return Float4{static_cast<float>(a), static_cast<float>(b), static_cast<float>(c), static_cast<float>(d)};
}

}  // namespace

bool Bodies::reserveShapes(ShapeList shapes) {
  return shapes.empty() || isRound(shapes) || figures_.reserve(shapes, {figureAt_.data(), count()});
}

uint32_t Bodies::add(const BodyState& state, ShapeList shapes) {
  const uint32_t index = ids_.take();
  insert(index, state, shapes, zoneOf(state.traits.type));
  return index;
}

void Bodies::restore(uint32_t index, const BodyState& state, ShapeList shapes, Zone zone, const Motion& motion) {
  const uint32_t slot = insert(index, state, shapes, zone);
  const Float4 radius{0, 0, 0, pose[slot][kRadiusLane]};
  const auto withRadius = [&](Float4 given) { return select(radius > 0, radius, given); };
  if (zone != Zone::fixed) pose[slot] = previousPose[slot] = withRadius(motion.pose);
  flags[slot] |= (motion.calmChecks * BodyFlags::kCalmUnit) & BodyFlags::kCalm;
  if (slot >= moving().end) return;
  previousPose[slot] = withRadius(motion.previousPose);
  velocity[slot] = motion.velocity;
}

/// Returns the slot.
uint32_t Bodies::insert(uint32_t index, const BodyState& state, ShapeList shapes, Zone zone) {
  const uint32_t slot = count();
  indexAt[slot] = index;
  slotOf[index] = slot;
  lastSlot[slot] = kNoSlot;
  haveSlotsChanged_ = true;
  traits[index] = state.traits;
  flags[slot] = 0;
  figureAt_[slot] = FigureStore::kNone;
  if (!shapes.empty()) reshape(slot, shapes, state.measure);
  derive(slot, state);
  pose[slot] = previousPose[slot] = settleAt(slot, state);
  tally(slot, 1);
  return moveToRange(slot, kOutside, static_cast<size_t>(zone));
}

void Bodies::remove(uint32_t index) {
  const uint32_t slot = slotOf[index];
  tally(slot, -1);
  if (figureAt_[slot] != FigureStore::kNone) figures_.destroy(figureAt_[slot]);
  moveToRange(slot, rangeFor(traits[index].type), kOutside);
  slotOf[index] = kNoSlot;
  haveSlotsChanged_ = true;
  ids_.giveBack(index);
}

BodyState Bodies::read(uint32_t index) const {
  const uint32_t slot = slotOf[index];
  const Figure* const figure = figureIn(slot);
  const Measure measure = figure != nullptr ? figure->measure() : measureCircle(traits[index].radius);
  const Float4 v = velocity[slot];
  const Heights heights = traits[index].hasHeights ? heights_[index] : Heights{};
  return {traits[index], measure, heights, originIn(slot).x, originIn(slot).y, pose[slot][2],
          v[0],          v[1],    v[2],    isAsleep(slot)};
}

bool Bodies::write(uint32_t index, const BodyState& state, ShapeList shapes) {
  tally(slotOf[index], -1);
  const BodyTraits old = std::exchange(traits[index], state.traits);
  const uint32_t slot = moveToRange(slotOf[index], rangeFor(old.type), rangeFor(state.traits.type));
  const bool isPlaced = narrow({state.x, state.y}) != originIn(slot) || old.type != state.traits.type;
  const bool isTurned = static_cast<float>(state.angle) != pose[slot][2];
  const float oldInverseMass = material[slot][0];
  if (!shapes.empty()) reshape(slot, shapes, state.measure);
  derive(slot, state);
  tally(slot, 1);
  // An impulse that held a heavy body would launch a light one.
  if (isPlaced || material[slot][0] > kMostLightening * oldInverseMass) forgetContacts(slot);
  if (!isPlaced && !isTurned && shapes.empty()) return false;

  // A body that is only turned or reshaped still blends along the way that it came.
  const Float4 came = isPlaced ? Float4{} : pose[slot] - previousPose[slot];
  pose[slot] = settleAt(slot, state);
  previousPose[slot] = pose[slot] - came * Float4{1, 1, isTurned ? 0.0F : 1.0F, 0};
  return true;
}

void Bodies::place(uint32_t slot, Vec2f origin) {
  Vec2f pivot = origin;
  if (figureAt_[slot] != FigureStore::kNone) {
    Figure& figure = figures_[figureAt_[slot]];
    figure.place(origin, figure.turn());
    pivot = origin + rotated(figure.pivot, figure.turn());
  }
  pose[slot] = previousPose[slot] = Float4{pivot.x, pivot.y, pose[slot][2], pose[slot][kRadiusLane]};
  forgetContacts(slot);
}

uint32_t Bodies::followPoses() {
  if (census_.movingFigures == 0) return 0;
  constexpr uint32_t kFiguresPerBlock = 1024;
  const Blocks blocks(moving().end, kFiguresPerBlock);
  std::array<uint32_t, Blocks::kMost> counts{};
  blocks.forEach([&](uint32_t begin, uint32_t end) {
    uint32_t moved = 0;
    for (uint32_t slot = begin; slot < end; ++slot) {
      if (figureAt_[slot] == FigureStore::kNone || all(pose[slot] == previousPose[slot])) continue;
      Figure& figure = figures_[figureAt_[slot]];
      const Vec2f turn = narrow(turnOf(pose[slot][2]));
      figure.place(centreOf(pose[slot]) - rotated(figure.pivot, turn), turn);
      ++moved;
    }
    counts[blocks.blockAt(begin)] = moved;
  });
  return std::accumulate(counts.begin(), counts.begin() + blocks.count(), 0U);
}

void Bodies::forgetContacts(uint32_t slot) {
  lastSlot[slot] |= kAfresh;
  haveSlotsChanged_ = true;
}

void Bodies::reshape(uint32_t slot, ShapeList shapes, const Measure& measure) {
  if (figureAt_[slot] != FigureStore::kNone) figures_.destroy(figureAt_[slot]);
  figureAt_[slot] = isRound(shapes) ? FigureStore::kNone : figures_.create(shapes, measure);
}

/// Places the figure, if there is one, and returns the pose.
Float4 Bodies::settleAt(uint32_t slot, const BodyState& state) {
  const Float4 newPose = toLanes(state.x, state.y, state.angle, state.radiusAboutPivot());
  if (figureAt_[slot] == FigureStore::kNone) return newPose;
  Figure& figure = figures_[figureAt_[slot]];
  figure.pivot = narrow(state.pivot());
  figure.place(centreOf(newPose), narrow(turnOf(newPose[2])));
  const Vec2f toPivot = rotated(figure.pivot, figure.turn());
  return newPose + Float4{toPivot.x, toPivot.y, 0, 0};
}

void Bodies::derive(uint32_t slot, const BodyState& state) {
  const BodyTraits& t = state.traits;
  const bool isPushed = t.type == BodyType::dynamic;
  const double inverseMass = isPushed ? 1 / state.mass() : 0;
  const double radius = state.radiusAboutPivot();
  const double spinShare =
      isPushed && !t.fixedRotation ? std::min(radius * radius / state.measure.inertiaPerMass, kMostSpinShare) : 0;
  velocity[slot] =
      t.type == BodyType::fixed ? Float4{} : toLanes(state.vx, state.vy, t.fixedRotation ? 0 : state.spin, 0);
  material[slot] = toLanes(inverseMass, spinShare * inverseMass, std::sqrt(t.friction), t.restitution);
  drive[slot] = isPushed ? toLanes(t.damping, t.damping, t.spinDamping, t.gravityScale) : Float4{};
  if (t.hasHeights) {
    const Heights& heights = heights_[indexAt[slot]] = state.heights;
    leastStep_ = std::min({leastStep_, heights.maxStep.value_or(leastStep_), heights.maxDrop.value_or(leastStep_)});
  }
  const auto flagIf = [](bool holds, uint32_t flag) { return holds ? flag : 0; };
  const bool isTerrain = state.heights.elevation.has_value();
  flags[slot] = (flags[slot] & BodyFlags::kLinked) | t.layer | flagIf(t.sensor, BodyFlags::kSensor) |
                flagIf(t.events, BodyFlags::kEvents) |
                flagIf(figureAt_[slot] != FigureStore::kNone, BodyFlags::kFigure) |
                flagIf(isTerrain, BodyFlags::kTerrain) | flagIf(isTerrain && !t.sensor, BodyFlags::kInert) |
                flagIf(state.heights.walks() && t.type != BodyType::fixed, BodyFlags::kWalker);
}

void Bodies::tally(uint32_t slot, int32_t change) {
  const BodyTraits& t = traits[indexAt[slot]];
  if ((flags[slot] & BodyFlags::kTerrain) != 0) census_.terrain += change;
  if ((flags[slot] & BodyFlags::kWalker) != 0) census_.walkers += change;
  if (t.type == BodyType::dynamic && any(drive[slot] != kGravityAlone)) census_.driven += change;
  if (t.events) census_.listeners += change;
  if (t.sensor) (t.type == BodyType::fixed ? census_.staticSensors : census_.movingSensors) += change;
  const Figure* const figure = figureIn(slot);
  if (figure == nullptr || t.type == BodyType::fixed) return;
  const Measure& m = figure->measure();
  const double discsInIts = measureCircle(m.radiusAboutCentroid).area / m.area;
  census_.movingFigures += change;
  census_.movingFigureBytes += change * static_cast<int32_t>(figure->bytes());
  census_.slenderness += change * static_cast<int32_t>(std::clamp(discsInIts, 1.0, kMostSlenderness) - 1);
}

}  // namespace scree
