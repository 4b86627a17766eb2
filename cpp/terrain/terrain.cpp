#include "terrain/terrain.h"

#include <tuple>

#include "core/sort.h"
#include "geometry/sweep.h"

namespace scree {
namespace {

// Shares of a walker's thickness.
constexpr float kCacheRadius = 6;
/// The speculative distance is the minimum, plus the walker's displacement in a step up to the maximum.
constexpr float kMinSpeculativeDistance = 0.1F;
constexpr float kMaxSpeculativeDistance = 1;
/// How far from an edge a walker is held, and how much of that a load may take away.
constexpr float kSkin = 0.02F;
constexpr float kMaxSkinCompression = 0.015F;

/// Walkers whose caches are fetched from memory together.
constexpr uint32_t kPrefetchBatch = 32;
/// If no more than one slot in this many has changed, the caches are not moved with the bodies.
constexpr uint32_t kFewMovedOneIn = 16;
/// Straight segments of a walker's path in one step.
constexpr uint32_t kMaxSlides = 3;
/// A path that crosses more edges in one step ends there.
constexpr uint32_t kMaxCrossings = 4096;
/// Cosine of 8 degrees.
constexpr float kSameEdgeCosine = 0.99F;

bool allows(const BodyDef& limits, double from, double to) {
  if (from == to) return true;
  const double step = limits.maxStep.value_or(Bounds::kOpen);
  const double limit = to > from ? step : limits.maxDrop.value_or(step);
  if (std::isinf(from) || std::isinf(to)) return std::isinf(limit);
  // So that 0.8 - 0.7 counts as 0.1.
  return std::abs(to - from) <= limit + 1e-12 * (std::abs(from) + std::abs(to));
}

}  // namespace

void Terrain::setGround(double elevation) {
  if (std::exchange(ground_.base, elevation) != elevation) markChanged();
}

void Terrain::markChanged() {
  bySlot_.caches.clear();
  bySlot_.safeDiscs.clear();
}

bool Terrain::update() {
  if (std::exchange(minStep_, scene_.bodies.minStep()) != scene_.bodies.minStep()) markChanged();
  const uint32_t count = isWalkedOn() ? scene_.bodies.notStatic().end : 0;
  return scene_.trees.update(BodyTrees::terrain) && bySlot_.cover(count);
}

TerrainCache& Terrain::cacheOf(uint32_t slot, Vec2f point, float reach) {
  TerrainCache& cache = bySlot_.caches[slot];
  if (!cache.covers(point, reach) && (cache.centre != point || cache.radius == 0)) {
    cache = ground_.makeCache(point, kCacheRadius * scene_.bodies.thicknessIn(slot));
  }
  return cache;
}

inline bool Terrain::isInSafeDisc(uint32_t slot, Vec2f point, float margin) const {
  const Disc safeDisc = bySlot_.safeDiscs[slot];
  return isWithin(point - centreOf(safeDisc), safeDisc[kRadiusLane] - margin);
}

double Terrain::elevationUnder(uint32_t walkerSlot) {
  if (!isWalkedOn()) return ground_.base;
  const Vec2f centre = centreOf(scene_.bodies.pose[walkerSlot]);
  return ground_.elevationAt(widen(centre), cacheOf(walkerSlot, centre, 0));
}

// Moves the caches with their bodies after a spatial sort. If few have moved, those just make new ones.
bool Terrain::followSlots() {
  const Bodies& bodies = scene_.bodies;
  const uint32_t count = bySlot_.safeDiscs.size();
  const auto lastSlotOf = [&](uint32_t slot) {
    return slot < bodies.count() ? bodies.lastSlot[slot] & ~Bodies::kColdStart : slot;
  };
  uint32_t moved = 0;
  for (uint32_t slot = 0; slot < count; ++slot) moved += lastSlotOf(slot) != slot ? 1 : 0;
  if (moved <= count / kFewMovedOneIn) return true;
  if (!spareBySlot_.cover(count)) return false;
  for (uint32_t slot = 0; slot < count; ++slot) {
    const uint32_t from = lastSlotOf(slot) < count ? lastSlotOf(slot) : slot;
    spareBySlot_.caches[slot] = bySlot_.caches[from];
    spareBySlot_.safeDiscs[slot] = bySlot_.safeDiscs[from];
  }
  bySlot_.caches.swap(spareBySlot_.caches);
  bySlot_.safeDiscs.swap(spareBySlot_.safeDiscs);
  spareBySlot_.caches.clear();
  spareBySlot_.safeDiscs.clear();
  return true;
}

bool Terrain::findCliffs(float dt) {
  const Bodies& bodies = scene_.bodies;
  cliffs_.clear();
  if (bodies.haveSlotsChanged() && !followSlots()) return false;
  struct Candidate {
    uint32_t slot;
    float reach;
  };
  std::array<Candidate, kPrefetchBatch> candidates;  // Written before they are read.
  const uint32_t end = isWalkedOn() ? bodies.range(Zone::awake).end : 0;
  for (uint32_t slot = 0; slot < end;) {
    uint32_t count = 0;
    for (; slot < end && count < candidates.size(); ++slot) {
      if ((bodies.flags[slot] & BodyFlags::kWalker) == 0) continue;
      const float thickness = bodies.thicknessIn(slot);
      const float reach = kMinSpeculativeDistance * thickness +
                          std::min(length(centreOf(bodies.velocity[slot])) * dt, kMaxSpeculativeDistance * thickness);
      candidates[count] = {slot, reach};
      count += isInSafeDisc(slot, centreOf(bodies.pose[slot]), reach + kSkin * thickness) ? 0 : 1;
    }
    for (const Candidate& candidate : std::span(candidates.data(), count)) {
      const TerrainCache& cache = bySlot_.caches[candidate.slot];
      fetchIntoCache(&cache);
      fetchIntoCache(&cache.patches[1]);
      fetchIntoCache(&cache.patches.back());
      fetchIntoCache(&bodies.optionsOf(bodies.indexAt[candidate.slot]).maxStep);
    }
    for (const Candidate& candidate : std::span(candidates.data(), count)) {
      if (!addCliffs(candidate.slot, candidate.reach)) return false;
    }
  }
  return true;
}

// A cliff is a frictionless one-point contact on the walker's centre, in the symbols of CircleBatch. The normal n
// points towards the edge, at the distance s0 when the step begins, and d is the displacement since.
//
//   normal    C = s0 - skin - d . n >= 0     J = [-n, 0]     effective mass 1 / w
//
// The anchor arm is zero, so a cliff never spins a walker. A walker gets at most two, with distinct normals.
bool Terrain::addCliffs(uint32_t slot, float reach) {
  const Bodies& bodies = scene_.bodies;
  const Vec2f centre = centreOf(bodies.pose[slot]);
  bool hasRoom = true;
  edges_.clear();
  TerrainCache& cache = cacheOf(slot, centre, reach);
  ground_.forEachChildNear(centre, reach, cache, [&](const Convex& child, const Separation& nearest) {
    const float distance = std::abs(nearest.distance);
    // A sharp corner blocks no path that its two edges do not.
    const bool isEdge = nearest.face == Separation::Face::ofA ? !child.isSeam(nearest.onA) : child.radius > 0;
    if (isEdge && distance < reach)
      hasRoom &= edges_.push({distance, nearest.distance > 0 ? -nearest.normal : nearest.normal});
  });
  const float thickness = bodies.thicknessIn(slot);
  const float skin = kSkin * thickness + epsilonAt(centre);
  const float safeRadius = ground_.walkableRadius(centre, minStep_, cache);
  bySlot_.safeDiscs[slot] = Disc{centre.x, centre.y, 0, safeRadius};
  if (edges_.empty() || safeRadius > reach + skin) return hasRoom;
  const double elevation = ground_.elevationAt(widen(centre), cache);
  if (edges_.size() > 1)
    heapSort<Edge>(edges_, [](const Edge& p, const Edge& q) {
      return std::tie(p.distance, p.normal.x, p.normal.y) < std::tie(q.distance, q.normal.x, q.normal.y);
    });

  uint32_t count = 0;
  for (const auto& [distance, normal] : edges_) {
    if (count == 2 || (count == 1 && dot(cliffs_.back().normal, normal) > kSameEdgeCosine)) continue;
    if (allows(bodies.optionsOf(bodies.indexAt[slot]), elevation,
               ground_.elevationAt(widen(centre + normal * (distance + skin)), cache)))
      continue;
    hasRoom &=
        cliffs_.push({slot, kNowhere, 0, count++, normal, {distance - skin, 0}, {}, {}, 0, 0, thickness, 1, {}, 0, 0});
    if (!hasRoom) break;
  }
  return hasRoom;
}

// Projects the position along -n, until C >= -kMaxSkinCompression * thickness or C is no worse than it began.
void Terrain::keepOffCliffs() {
  for (const ConvexContact& cliff : cliffs_) {
    Float4& pose = scene_.bodies.pose[cliff.a];
    const float allowed = std::max(cliff.separations[0] + kMaxSkinCompression * cliff.thickness, 0.0F);
    const float excess = dot(centreOf(pose - scene_.bodies.previousPose[cliff.a]), cliff.normal) - allowed;
    if (excess > 0) pose -= Float4{cliff.normal.x, cliff.normal.y, 0, 0} * excess;
  }
}

// Crossings only say where to look. The height is read between them, and at the end, as elevationAt() gives it.
std::optional<Crossing> Terrain::firstForbidden(Vec2f from, Vec2f to, const BodyDef& limits, const TerrainCache& cache,
                                                double& elevation) const {
  if (from == to) return std::nullopt;
  const Vec2 displacement = widen(to) - widen(from);
  double reached = elevation;
  std::optional<Crossing> last = ground_.nextCrossing(widen(from), displacement, -1, cache);
  // A start just past an edge still has its height, and leaves that with no crossing.
  if (last && last->fraction * length(displacement) > epsilonAt(from)) {
    reached = ground_.elevationAt(widen(from) + displacement * (0.5 * last->fraction), cache);
    if (!allows(limits, elevation, reached)) return ground_.grazedEdge(from, to);
  }
  const auto mayGoOnTo = [&](Vec2 point) {
    const double beyond = ground_.elevationAt(point, cache);
    return allows(limits, std::exchange(reached, beyond), beyond);
  };
  const auto middleUpTo = [&](double fraction) {
    return widen(from) + displacement * (0.5 * (last.value_or(Crossing{}).fraction + fraction));
  };
  for (uint32_t count = 0; count < kMaxCrossings; ++count) {
    const double after =
        last ? last->fraction + epsilonAt(narrow(widen(from) + displacement * last->fraction)) / length(displacement)
             : 1;
    const std::optional<Crossing> next =
        after < 1 ? ground_.nextCrossing(widen(from), displacement, after, cache) : std::nullopt;
    if (next) {
      if (!mayGoOnTo(middleUpTo(next->fraction))) break;
      last = next;
      continue;
    }
    // The end may have the height of a piece that it has not quite reached, so the last segment is read too.
    const bool hasLastSegment = after < 1 || !last;
    // A piece reaches epsilon past its edge, but a walker that has crossed the edge must be allowed beyond that too.
    const Vec2 past = widen(to) - last.value_or(Crossing{}).normal * (2.0 * epsilonAt(to));
    if ((hasLastSegment && !mayGoOnTo(middleUpTo(1))) || !mayGoOnTo(widen(to)) ||
        (last && !allows(limits, reached, ground_.elevationAt(past, cache))))
      break;
    elevation = reached;
    return std::nullopt;
  }
  return last ? last : ground_.grazedEdge(from, to);
}

bool Terrain::clipPath(uint32_t slot, bool maySlide) {
  Bodies& bodies = scene_.bodies;
  Vec2f from = centreOf(bodies.previousPose[slot]);
  Vec2f to = centreOf(bodies.pose[slot]);
  if (from == to || (isInSafeDisc(slot, from, 0) && isInSafeDisc(slot, to, 0))) return false;
  const TerrainCache& cache = cacheOf(slot, from, 0);
  if (ground_.crossesNothing(from, to, cache)) return false;
  double elevation = ground_.elevationAt(widen(from), cache);

  const BodyDef& limits = bodies.optionsOf(bodies.indexAt[slot]);
  for (uint32_t segments = 0; segments < (maySlide ? kMaxSlides : 1); ++segments) {
    const std::optional<Crossing> edge = firstForbidden(from, to, limits, cache, elevation);
    if (!edge && segments == 0) return false;
    if (!edge) {
      from = to;
      break;
    }
    const Vec2 displacement = widen(to) - widen(from);
    const double skin =
        kSkin * bodies.thicknessIn(slot) + epsilonAt(narrow(widen(from) + displacement * edge->fraction));
    const double stop = std::max(edge->fraction - skin / std::abs(dot(displacement, edge->normal)), 0.0);
    const Vec2f stopPoint = narrow(widen(from) + displacement * stop);
    if (!firstForbidden(from, stopPoint, limits, cache, elevation)) from = stopPoint;
    to = narrow(widen(from) + slide(displacement * (1 - stop), edge->normal, bodies.thicknessIn(slot)));

    // A kinematic body keeps the velocity that it was given.
    const Vec2f normal = narrow(edge->normal);
    const float approach = bodies.isAwake(slot) ? std::max(-dot(centreOf(bodies.velocity[slot]), normal), 0.0F) : 0;
    bodies.velocity[slot] += Float4{normal.x, normal.y, 0, 0} * approach;
  }
  bodies.pose[slot] = Float4{from.x, from.y, bodies.pose[slot][2], bodies.pose[slot][kRadiusLane]};
  return true;
}

}  // namespace scree
