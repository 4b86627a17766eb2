#include "terrain/ground.h"

#include <tuple>

#include "geometry/cast.h"

namespace scree {
namespace {

/// Rounding leaves a crack between turned pieces that abut, so each reaches a little further, by less than a hair.
bool covers(const Form& form, Vec2 point) {
  const float reach = 0.5F * hairAt(narrow(point)) + 0x1p-23F * form.box().girth();
  bool found = false;
  form.forEachPartMeeting(Box::around(narrow(point)).grown(reach),
                          [&](uint32_t part) { found = found || distanceTo(form.part(part), point) <= reach; });
  return found;
}

}  // namespace

void Ground::searchParts(Vec2f point, float reach,
                         Callback<void(const Patch&, const Convex&, const Separation&)> visit) const {
  const Box around = Box::around(point).grown(reach + hairAt(point));
  scene_.trees[BodyTrees::terrain].search(around, [&](uint32_t index, Box /*box*/) {
    const Form form = formOf(index);
    form.forEachPartMeeting(around.grown(0x1p-21F * form.box().girth()), [&](uint32_t number) {
      const Convex part = form.part(number);
      const Separation separation = separationFrom(part, point);
      visit({index, number, elevationOf(index).value_or(0), point, separation.gap}, part, separation);
    });
    return true;
  });
}

Vicinity Ground::survey(Vec2f centre, float radius) const {
  Vicinity near;
  near.centre = centre;
  near.radius = radius;
  // Rounding is coarsest at the rim of the disc.
  const float hair = hairAt(centre) + hairAt({radius, radius});
  near.hair = hair;
  searchParts(centre, radius, [&](Patch patch, const Convex& /*part*/, const Separation& /*separation*/) {
    near.hair = std::max(near.hair, hair + 0x1p-21F * formOf(patch.index).box().girth());
    // The nearest are kept, and the disc shrinks to leave out the edges of the rest.
    if (std::abs(patch.gap) < radius && near.count < Vicinity::kMostPatches) {
      near.patches[near.count++] = patch;
      return;
    }
    for (Patch& kept : std::span(near.patches.data(), near.count)) {
      if (std::abs(kept.gap) > std::abs(patch.gap)) std::swap(kept, patch);
    }
    near.radius = std::min(near.radius, std::abs(patch.gap));
    if (patch.gap < 0 && patch.elevation > near.floor) near.floor = patch.elevation;
  });
  near.radius -= 2 * near.hair;
  return near;
}

double Ground::elevationAt(Vec2 point, const Vicinity& near) const {
  std::optional<double> highest;
  if (near.covers(narrow(point), 0)) {
    highest = near.floor;
    for (const Patch& patch : std::span(near.patches.data(), near.count)) {
      if (!(patch.elevation > highest)) continue;
      float gap = patch.gap;
      if (!patch.isClearOf(narrow(point), 2 * near.hair))
        gap = separationFrom(formOf(patch.index).part(patch.part), narrow(point)).gap;
      if (gap < -near.hair || (gap <= near.hair && covers(formOf(patch.index), point))) highest = patch.elevation;
    }
  } else {
    scene_.trees[BodyTrees::terrain].search(Box::around(narrow(point)), [&](uint32_t index, Box /*box*/) {
      if (elevationOf(index) > highest && covers(formOf(index), point)) highest = elevationOf(index);
      return true;
    });
  }
  return highest.value_or(base);
}

void Ground::forEachPartNear(Vec2f point, float reach, Vicinity& near,
                             Callback<void(const Convex&, const Separation&)> visit) const {
  if (!near.covers(point, reach)) {
    searchParts(point, reach, [&](const Patch& /*patch*/, const Convex& part, const Separation& s) { visit(part, s); });
    return;
  }
  for (Patch& patch : std::span(near.patches.data(), near.count)) {
    if (!patch.isClearOf(point, 2 * (reach + near.hair))) {
      const Form form = formOf(patch.index);
      const Convex part = form.part(patch.part);
      const Separation separation = separationFrom(part, point);
      patch.measuredAt = point;
      patch.gap = separation.gap;
      visit(part, separation);
    }
  }
}

// The disc grows past one edge after another, the nearest first. Its heights are that of the highest part that covers
// all of it, and those of the higher parts whose edges it has passed.
float Ground::evenWithin(Vec2f point, double step, const Vicinity& near) const {
  const std::span patches(near.patches.data(), near.count);
  std::array<float, Vicinity::kMostPatches> distances{};
  for (size_t i = 0; i < patches.size(); ++i)
    distances[i] = std::abs(patches[i].gap) - length(point - patches[i].measuredAt);
  float radius = near.radius - length(point - near.centre);
  for (const float reached : std::span(distances.data(), patches.size())) {
    if (reached >= radius) continue;
    const auto isPassed = [&](size_t i) { return distances[i] <= std::max(reached, 2 * near.hair); };
    double cover = near.floor.value_or(-Bounds::kOpen);
    for (size_t i = 0; i < patches.size(); ++i) {
      if (!isPassed(i) && patches[i].gap < 0) cover = std::max(cover, patches[i].elevation);
    }
    double low = cover == -Bounds::kOpen ? base : cover;
    double high = low;
    for (size_t i = 0; i < patches.size(); ++i) {
      if (!isPassed(i) || patches[i].elevation <= cover) continue;
      low = std::min(low, patches[i].elevation);
      high = std::max(high, patches[i].elevation);
    }
    if (high != low && !(high - low <= step)) radius = reached;
  }
  return radius - 4 * near.hair;
}

bool Ground::crossesNothing(Vec2f from, Vec2f to, const Vicinity& near) const {
  const auto staysOnItsSideOf = [&](const Patch& patch) {
    const bool knowsStart = patch.isClearOf(from, 2 * near.hair);
    if (knowsStart && patch.isClearOf(to, 2 * near.hair)) return true;
    // Outside, both ends lie beyond one line. Inside a convex part, all between two points is inside too.
    const Separation atEnd = separationFrom(formOf(patch.index).part(patch.part), to);
    if (atEnd.gap > 0) return atEnd.gap + std::min(dot(from - to, atEnd.normal), 0.0F) > near.hair;
    return atEnd.gap < -near.hair && knowsStart && patch.gap < 0;
  };
  return near.covers(from, 0) && near.covers(to, 0) &&
         std::ranges::all_of(std::span(near.patches.data(), near.count), staysOnItsSideOf);
}

Crossing Ground::grazedEdge(Vec2f from, Vec2f to) const {
  const Vec2 way = widen(to) - widen(from);
  auto best = std::tuple(kInfinity, 0.0, -way.x / length(way), -way.y / length(way));
  for (const double fraction : {0.0, 1.0}) {
    searchParts(fraction == 0 ? from : to, 0, [&](const Patch& patch, const Convex& part, const Separation& s) {
      const Vec2 normal = widen(s.normal) * (dot(widen(s.normal), way) < 0 ? 1 : -1);
      if (s.face == Separation::Face::ofA && part.isSeam(s.onA)) return;
      best = std::min(best, std::tuple(std::abs(patch.gap), fraction, normal.x, normal.y));
    });
  }
  return {std::get<1>(best), {std::get<2>(best), std::get<3>(best)}};
}

std::optional<Crossing> Ground::nextCrossing(Vec2 from, Vec2 way, double after, const Vicinity& near) const {
  const double skipped = std::max(after, 0.0);
  std::optional<Crossing> first;
  float limit = 1;
  const auto offer = [&](const Crossing& next) {
    const auto order = [](const Crossing& c) { return std::tie(c.fraction, c.normal.x, c.normal.y); };
    if (next.fraction <= after || (first && order(*first) <= order(next))) return;
    first = next;
    limit = static_cast<float>(std::min(1.001 * (next.fraction - skipped) / (1 - skipped), 1.0));
  };
  const auto cross = [&](const Convex& part) {
    if (const auto in = castFromOutside(part, {from, way})) offer({in->fraction, in->normal});
    if (const auto out = castFromOutside(part, {from + way, -way})) offer({1 - out->fraction, -out->normal});
  };
  if (near.covers(narrow(from), 0) && near.covers(narrow(from + way), 0)) {
    for (const Patch& patch : std::span(near.patches.data(), near.count)) {
      const bool isClear =
          patch.isClearOf(narrow(from), 2 * near.hair) && patch.isClearOf(narrow(from + way), 2 * near.hair);
      if (!isClear) cross(formOf(patch.index).part(patch.part));
    }
    return first;
  }

  const RaySlabs slabs({from + way * skipped, way * (1 - skipped)});
  scene_.trees[BodyTrees::terrain].searchInOrder(
      [&](const Boxes4& boxes) { return slabs.entries(boxes); }, limit,
      [&](uint32_t index) {
        const Form form = formOf(index);
        form.forEachPart([&](Box box) { return form.isOnePart() || slabs.entry(box) <= limit; },
                         [&](uint32_t number) { cross(form.part(number)); }, narrow(from));
      });
  return first;
}

}  // namespace scree
