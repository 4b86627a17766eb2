// Adding, removing, reading and changing bodies.
#include "body/checks.h"
#include "world/world.h"

namespace scree {
namespace {

Status tooManyBodies(const char* argument, double count) { return {Fault::limit, argument, "at most 4194304", count}; }

Status checkCircle(const CircleColumns& circles, uint32_t i, BodyState& state) {
  const auto check = [&](const Range& range, const char* name, const Column& column) {
    return range.check(name, column[i], column.entryOf(i));
  };
  state.massData = circleMassData(circles.radius[i]);
  return firstFault({check(kCoordinateRange, "x", circles.x), check(kCoordinateRange, "y", circles.y),
                     check(kRadiusRange, "radius", circles.radius), check(kSpeedRange, "vx", circles.vx),
                     check(kSpeedRange, "vy", circles.vy), checkBody(state, circles.radius.entryOf(i))});
}

}  // namespace

Status World::findIndex(Id id, uint32_t& index, const char* argument) const {
  const std::optional<uint32_t> found = ids().indexOf(id);
  if (!found) return staleId(argument, id);
  index = *found;
  return {};
}

// Before a body changes or goes, and after it has changed or come.
void World::noteChanging(uint32_t index) {
  sleep_.disturb(index);
  const uint32_t slot = bodies().slotOf[index];
  if (bodies().isStatic(slot)) overlaps_.markRestingChanged();
  if ((bodies().flags[slot] & BodyFlags::kTerrain) != 0) terrain_.markChanged();
}

Id World::insert(const BodyState& state, ShapeList shapes) {
  const uint32_t index = bodies().add(state, shapes);
  scene_.trees.notePlaced(index);
  if (state.traits.type == BodyType::dynamic) unsortedCount_ = std::min(unsortedCount_ + 1, IdPool::kMaxIndices);
  if (state.traits.type != BodyType::dynamic) noteChanging(index);
  return ids().idAt(index);
}

Status World::reserve(double capacity) {
  const Status whole = checkWhole("capacity", capacity, 0x1p1023, "a whole number, 0 or more");
  if (whole.failed()) return whole;
  if (capacity > IdPool::kMaxIndices) return tooManyBodies("capacity", capacity);
  const uint32_t wanted = std::max(static_cast<uint32_t>(capacity), count());
  return bodies().reserve(wanted - count()) ? Status{} : kOutOfMemory;
}

Status World::add(const BodyChanges& definition, Id& id) {
  BodyState state;
  if (const Status status = applyChanges(definition, state); status.failed()) return status;
  if (const Status status = checkBody(state); status.failed()) return status;
  if (ids().room() == 0) return tooManyBodies("the number of bodies", count() + 1.0);
  if (!bodies().reserve(1) || !bodies().reserveHeights(state, 1) || !bodies().reserveShapes(definition.shapes))
    return kOutOfMemory;
  id = insert(state, definition.shapes);
  return {};
}

Status World::addCircles(const CircleColumns& circles, const BodyChanges& options, double* ids) {
  BodyState state;
  if (const Status status = applyChanges(options, state); status.failed()) return status;
  if (circles.count > bodies().ids().room()) {
    return tooManyBodies("the number of bodies", static_cast<double>(count()) + circles.count);
  }
  for (uint32_t i = 0; i < circles.count; ++i) {
    if (const Status status = checkCircle(circles, i, state); status.failed()) return status;
  }
  if (!bodies().reserve(circles.count) || !bodies().reserveHeights(state, circles.count)) return kOutOfMemory;

  for (uint32_t i = 0; i < circles.count; ++i) {
    state.x = circles.x[i];
    state.y = circles.y[i];
    state.vx = circles.vx[i];
    state.vy = circles.vy[i];
    state.traits.radius = circles.radius[i];
    state.massData = circleMassData(circles.radius[i]);
    ids[i] = static_cast<double>(insert(state, {}));
  }
  return {};
}

bool World::remove(Id id) {
  const std::optional<uint32_t> index = ids().indexOf(id);
  if (!index) return false;
  noteChanging(*index);
  scene_.links.removeAllOf(*index);
  scene_.trees.noteGone(*index);
  forces_.forget(*index);
  bodies().remove(*index);
  return true;
}

Status World::get(Id id, BodyState& state, List<double>& shapes) const {
  uint32_t index = 0;
  if (const Status status = findIndex(id, index); status.failed()) return status;
  state = bodies().read(index);
  const CompoundShape* const compound = bodies().compoundIn(bodies().slotOf[index]);
  const Bodies::Circle circle = bodies().circleOf(index);
  const ShapeList own = compound != nullptr ? compound->shapes() : circle;
  shapes.clear();
  if (!shapes.makeRoom(own.size())) return kOutOfMemory;
  std::ranges::copy(own, shapes.extend(static_cast<uint32_t>(own.size())));
  return {};
}

Status World::set(Id id, const BodyChanges& changes) {
  uint32_t index = 0;
  if (const Status status = findIndex(id, index); status.failed()) return status;
  BodyState state = bodies().read(index);
  if (const Status status = applyChanges(changes, state); status.failed()) return status;
  if (const Status status = checkBody(state); status.failed()) return status;
  if (!bodies().reserveHeights(state, 0) || !bodies().reserveShapes(changes.shapes)) return kOutOfMemory;

  noteChanging(index);
  if (bodies().write(index, state, changes.shapes) || changes.elevation || changes.sensor)
    scene_.trees.notePlaced(index);
  if (!changes.shapes.empty() && (bodies().flags[bodies().slotOf[index]] & BodyFlags::kLinked) != 0)
    scene_.links.markBodyChanged();
  noteChanging(index);
  return {};
}

}  // namespace scree
