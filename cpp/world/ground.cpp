#include "world/ground.h"

#include <tuple>

#include "geometry/cast.h"

namespace scree {

void Ground::searchParts(Vec2f point, float reach, Callback<void(Patch, const Convex&, const Separation&)> visit) const {
  const Box around = Box::around(point).grown(reach + hairAt(point));
  scene_.trees[BodyTrees::terrain].search(around, [&](uint32_t index, Box /*box*/) {
    const Form form = formOf(index);
    form.forEachPartMeeting(around, [&](uint32_t number) {
      const Convex part = form.part(number);
      visit({index, number}, part, separationFrom(part, point));
    });
    return true;
  });
}

Vicinity Ground::survey(Vec2f centre, float radius) const {
  Vicinity near;
  near.centre = centre;
  near.radius = radius;
  near.hair = hairAt(centre);
  std::array<float, Vicinity::kMostPatches> gaps{};
  searchParts(centre, radius, [&](Patch patch, const Convex& /*part*/, const Separation& separation) {
    near.hair = std::max(near.hair, hairAt(centre) + 0x1p-21F * formOf(patch.index).box().girth());
    // The nearest are kept, and the disc shrinks to leave out the edges of the rest.
    float gap = separation.gap;
    if (std::abs(gap) < radius && near.count < Vicinity::kMostPatches) {
      gaps[near.count] = gap;
      near.patches[near.count++] = patch;
      return;
    }
    for (uint32_t i = 0; i < near.count; ++i) {
      if (std::abs(gaps[i]) <= std::abs(gap)) continue;
      std::swap(gaps[i], gap);
      std::swap(near.patches[i], patch);
    }
    near.radius = std::min(near.radius, std::abs(gap));
    if (gap < 0) near.floor = std::max(near.floor, elevationOf(patch.index));
  });
  near.radius -= 2 * near.hair;
  return near;
}

double Ground::elevationAt(Vec2 point, const Vicinity& near) const {
  std::optional<double> highest;
  if (near.covers(narrow(point), 0)) {
    highest = near.floor;
    for (const Patch& patch : std::span(near.patches.data(), near.count)) {
      if (!(elevationOf(patch.index) > highest)) continue;
      const Form form = formOf(patch.index);
      const float gap = separationFrom(form.part(patch.part), narrow(point)).gap;
      if (gap < -near.hair || (gap <= near.hair && contains(form, point))) highest = elevationOf(patch.index);
    }
  } else {
    scene_.trees[BodyTrees::terrain].search(Box::around(narrow(point)), [&](uint32_t index, Box /*box*/) {
      if (elevationOf(index) > highest && contains(formOf(index), point)) highest = elevationOf(index);
      return true;
    });
  }
  return highest.value_or(base);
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
    for (const Patch& patch : std::span(near.patches.data(), near.count)) cross(formOf(patch.index).part(patch.part));
    return first;
  }

  const RaySlabs slabs({from + way * skipped, way * (1 - skipped)});
  scene_.trees[BodyTrees::terrain].searchInOrder([&](const Boxes4& boxes) { return slabs.entries(boxes); }, limit, [&](uint32_t index) {
    const Form form = formOf(index);
    form.forEachPart([&](Box box) { return form.isOnePart() || slabs.entry(box) <= limit; }, [&](uint32_t number) { cross(form.part(number)); }, narrow(from));
  });
  return first;
}

}  // namespace scree
