#include "world/terrain.h"

#include <tuple>

#include "core/sort.h"
#include "geometry/separation.h"
#include "geometry/sweep.h"

namespace scree {
namespace {

// Shares of a walker's thickness.
constexpr float kSurveyRadius = 4;
/// A contact looks this far ahead for a push, and as far again as the walker's own speed takes it, up to the second.
constexpr float kLeastLook = 0.1F;
constexpr float kMostLook = 1;
/// How far from an edge a walker is held.
constexpr float kSkin = 0.01F;

constexpr uint32_t kMostLegs = 3;
/// A way that crosses more edges in one step ends there.
constexpr uint32_t kMostCrossings = 4096;
/// Cosine of 8 degrees.
constexpr float kSameEdgeCosine = 0.99F;

/// The width of a gap that rounding can leave between two pieces that meet near the point.
float hairAt(Vec2f point) { return 0x1p-21F * (std::abs(point.x) + std::abs(point.y)); }

bool allows(const Heights& limits, double from, double to) {
  if (from == to) return true;
  const double step = limits.maxStep.value_or(Bounds::kOpen);
  const double limit = to > from ? step : limits.maxDrop.value_or(step);
  if (std::isinf(from) || std::isinf(to)) return std::isinf(limit);
  // So that 0.8 - 0.7 counts as 0.1.
  return std::abs(to - from) <= limit + 1e-12 * (std::abs(from) + std::abs(to));
}

}  // namespace

void Terrain::setGround(double elevation) {
  if (std::exchange(ground_, elevation) != elevation) markChanged();
}

bool Terrain::update() {
  return scene_.trees.update(BodyTrees::terrain) &&
         (!isWalkedOn() || spots_.cover(scene_.bodies.ids().indexCount(), {}));
}

double Terrain::elevationAt(Vec2 point) const {
  const Bodies& bodies = scene_.bodies;
  std::optional<double> highest;
  scene_.trees[BodyTrees::terrain].search(Box::around(narrow(point)), [&](uint32_t index, Box /*box*/) {
    const std::optional<double>& elevation = bodies.heightsOf(index).elevation;
    if (elevation > highest && contains(bodies.formIn(bodies.slotOf[index]), point)) highest = elevation;
    return true;
  });
  return highest.value_or(ground_);
}

double Terrain::elevationUnder(uint32_t walkerSlot) {
  if (!isWalkedOn()) return ground_;
  const Vec2f centre = centreOf(scene_.bodies.pose[walkerSlot]);
  const Spot& spot = spots_[scene_.bodies.indexAt[walkerSlot]];
  return spot.covers(centre, 0) ? spot.elevation : survey(walkerSlot, centre, 0, [](const Edge& /*edge*/) {}).elevation;
}

const Terrain::Spot& Terrain::survey(uint32_t slot, Vec2f centre, float reach, Callback<void(const Edge&)> visit) {
  const Bodies& bodies = scene_.bodies;
  Spot& spot = spots_[bodies.indexAt[slot]];
  const bool knowsElevation = spot.covers(centre, 0);
  float clear = kSurveyRadius * bodies.thicknessIn(slot);
  float hair = hairAt(centre);
  const Box around = Box::around(centre).grown(clear);
  scene_.trees[BodyTrees::terrain].search(around, [&](uint32_t index, Box box) {
    const Form form = bodies.formIn(bodies.slotOf[index]);
    hair = std::max(hair, 0x1p-21F * box.girth());
    form.forEachPartMeeting(around, [&](uint32_t number) {
      const Convex part = form.part(number);
      const Separation nearest = separationOfPoint(part, centre);
      const float gap = nearest.gap - part.radius;
      clear = std::min(clear, std::abs(gap));
      // A sharp corner blocks no way that its two edges do not.
      const bool isEdge = nearest.face == Separation::Face::ofA ? !part.isSeam(nearest.onA) : part.radius > 0;
      if (isEdge && std::abs(gap) < reach) visit({std::abs(gap), gap > 0 ? -nearest.normal : nearest.normal});
    });
    return true;
  });
  return spot = {centre, clear - hair, knowsElevation ? spot.elevation : elevationAt(widen(centre))};
}

bool Terrain::findCliffs(float dt) {
  const Bodies& bodies = scene_.bodies;
  cliffs_.clear();
  for (uint32_t slot = 0; isWalkedOn() && bodies.isAwake(slot); ++slot) {
    if ((bodies.flags[slot] & BodyFlags::kWalker) == 0) continue;
    const float thickness = bodies.thicknessIn(slot);
    const float reach =
        kLeastLook * thickness + std::min(length(centreOf(bodies.velocity[slot])) * dt, kMostLook * thickness);
    if (!spots_[bodies.indexAt[slot]].covers(centreOf(bodies.pose[slot]), reach) && !addCliffs(slot, reach))
      return false;
  }
  return true;
}

bool Terrain::addCliffs(uint32_t slot, float reach) {
  const Bodies& bodies = scene_.bodies;
  const Vec2f centre = centreOf(bodies.pose[slot]);
  bool hasRoom = true;
  edges_.clear();
  const double elevation =
      survey(slot, centre, reach, [&](const Edge& edge) { hasRoom &= edges_.push(edge); }).elevation;
  if (edges_.empty()) return hasRoom;
  heapSort<Edge>(edges_, [](const Edge& p, const Edge& q) {
    return std::tie(p.distance, p.normal.x, p.normal.y) < std::tie(q.distance, q.normal.x, q.normal.y);
  });

  const float thickness = bodies.thicknessIn(slot);
  const float skin = kSkin * thickness + hairAt(centre);
  uint32_t count = 0;
  for (const auto& [distance, normal] : edges_) {
    if (count == 2 || (count == 1 && dot(cliffs_.back().normal, normal) > kSameEdgeCosine)) continue;
    if (allows(bodies.heightsOf(bodies.indexAt[slot]), elevation,
               elevationAt(widen(centre + normal * (distance + skin)))))
      continue;
    hasRoom &=
        cliffs_.push({slot, kNowhere, 0, count++, normal, {distance - skin, 0}, {}, {}, 0, 0, thickness, 1, {}, 0, 0});
    if (!hasRoom) break;
  }
  return hasRoom;
}

std::optional<Terrain::Crossing> Terrain::nextCrossing(Vec2 from, Vec2 way, double after) const {
  const Bodies& bodies = scene_.bodies;
  const double skipped = std::max(after, 0.0);
  const RaySlabs slabs({from + way * skipped, way * (1 - skipped)});
  std::optional<Crossing> first;
  float limit = 1;
  const auto offer = [&](const Crossing& next) {
    const auto order = [](const Crossing& c) { return std::tie(c.fraction, c.normal.x, c.normal.y); };
    if (next.fraction <= after || (first && order(*first) <= order(next))) return;
    first = next;
    limit = static_cast<float>(std::min(1.001 * (next.fraction - skipped) / (1 - skipped), 1.0));
  };
  scene_.trees[BodyTrees::terrain].searchInOrder(
      [&](const Boxes4& boxes) { return slabs.entries(boxes); }, limit,
      [&](uint32_t index) {
        const Form form = bodies.formIn(bodies.slotOf[index]);
        form.forEachPart([&](Box box) { return form.isOnePart() || slabs.entry(box) <= limit; },
                         [&](uint32_t number) {
                           const Convex part = form.part(number);
                           if (const auto in = castFromOutside(part, {from, way})) offer({in->fraction, in->normal});
                           if (const auto out = castFromOutside(part, {from + way, -way}))
                             offer({1 - out->fraction, -out->normal});
                         },
                         narrow(from));
      });
  return first;
}

// Crossings only say where to look. The height is read between them, and at the end, as elevationAt() gives it.
std::optional<Terrain::Crossing> Terrain::firstForbidden(Vec2f from, Vec2f to, const Heights& limits,
                                                         double& elevation) const {
  if (from == to) return std::nullopt;
  const Vec2 way = widen(to) - widen(from);
  double reached = elevation;
  // Without a crossing to go by, the edge is taken to lie straight across the start.
  const Crossing atStart{0, -way / length(way)};
  std::optional<Crossing> last = nextCrossing(widen(from), way, -1);
  for (uint32_t count = 0; count < kMostCrossings; ++count) {
    const double after = last ? last->fraction + hairAt(narrow(widen(from) + way * last->fraction)) / length(way) : 1;
    std::optional<Crossing> next;
    if (after < 1) next = nextCrossing(widen(from), way, after);
    const double beyond =
        elevationAt(last && next ? widen(from) + way * (0.5 * (last->fraction + next->fraction)) : widen(to));
    if (!allows(limits, std::exchange(reached, beyond), beyond)) break;
    if (!next) {
      elevation = reached;
      return std::nullopt;
    }
    last = next;
  }
  return last.value_or(atStart);
}

bool Terrain::holdBack(uint32_t slot, bool maySlide) {
  Bodies& bodies = scene_.bodies;
  Vec2f from = centreOf(bodies.previousPose[slot]);
  Vec2f to = centreOf(bodies.pose[slot]);
  const Spot& spot = spots_[bodies.indexAt[slot]];
  if (spot.covers(from, 0) && spot.covers(to, 0)) return false;
  if (!spot.covers(from, 0) && spot.centre != from) survey(slot, from, 0, [](const Edge& /*edge*/) {});
  double elevation = spot.radius > 0 ? spot.elevation : elevationAt(widen(from));

  const Heights& limits = bodies.heightsOf(bodies.indexAt[slot]);
  for (uint32_t legs = 0; legs < (maySlide ? kMostLegs : 1); ++legs) {
    const std::optional<Crossing> edge = firstForbidden(from, to, limits, elevation);
    if (!edge && legs == 0) return false;
    if (!edge) {
      from = to;
      break;
    }
    const Vec2 way = widen(to) - widen(from);
    const double skin = kSkin * bodies.thicknessIn(slot) + hairAt(narrow(widen(from) + way * edge->fraction));
    const double stop = std::max(edge->fraction - skin / std::abs(dot(way, edge->normal)), 0.0);
    const Vec2f halt = narrow(widen(from) + way * stop);
    if (!firstForbidden(from, halt, limits, elevation)) from = halt;
    to = narrow(widen(from) + slide(way * (1 - stop), edge->normal, bodies.thicknessIn(slot)));

    // A kinematic body keeps the velocity that it was given.
    const Vec2f normal = narrow(edge->normal);
    const float approach = bodies.isAwake(slot) ? std::max(-dot(centreOf(bodies.velocity[slot]), normal), 0.0F) : 0;
    bodies.velocity[slot] += Float4{normal.x, normal.y, 0, 0} * approach;
  }
  bodies.pose[slot] = Float4{from.x, from.y, bodies.pose[slot][2], bodies.pose[slot][kRadiusLane]};
  return true;
}

}  // namespace scree
