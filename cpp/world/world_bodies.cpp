// Adding, removing, reading and changing bodies.
#include "world/checks.h"
#include "world/world.h"

namespace scree {
namespace {

Status tooManyBodies(const char* argument, double count) { return {Fault::limit, argument, "at most 4194304", count}; }

Status checkCircle(const CircleColumns& circles, uint32_t i, BodyState& state) {
  const auto entryOf = [&](const Column& column) { return column.stride == 0 ? -1 : static_cast<int32_t>(i); };
  const auto check = [&](const Range& range, const char* name, const Column& column) {
    return range.check(name, column[i], entryOf(column));
  };
  state.measure = measureCircle(circles.radius[i]);
  return firstFault({check(kCoordinateRange, "x", circles.x), check(kCoordinateRange, "y", circles.y),
                     check(kRadiusRange, "radius", circles.radius), check(kSpeedRange, "vx", circles.vx),
                     check(kSpeedRange, "vy", circles.vy), checkBody(state, entryOf(circles.radius))});
}

}  // namespace

Status World::findIndex(Id id, uint32_t& index, const char* argument) const {
  const std::optional<uint32_t> found = ids().indexOf(id);
  if (!found) return staleId(argument, id);
  index = *found;
  return {};
}

Id World::insert(const BodyState& state, ShapeList shapes) {
  const uint32_t index = bodies_.add(state, shapes);
  trees_.notePlaced(bodies_, index);
  if (state.traits.type == BodyType::dynamic) unsortedCount_ = std::min(unsortedCount_ + 1, IdPool::kMaxIndices);
  if (state.traits.type == BodyType::fixed) overlaps_.markStaticsChanged();
  return ids().idAt(index);
}

Status World::reserve(double capacity) {
  const Status whole = checkWhole("capacity", capacity, 0x1p1023, "a whole number, 0 or more");
  if (whole.failed()) return whole;
  if (capacity > IdPool::kMaxIndices) return tooManyBodies("capacity", capacity);
  const uint32_t wanted = std::max(static_cast<uint32_t>(capacity), count());
  return bodies_.reserve(wanted - count()) ? Status{} : kOutOfMemory;
}

Status World::add(const BodyChanges& definition, Id& id) {
  BodyState state;
  if (const Status status = applyChanges(definition, state); status.failed()) return status;
  if (const Status status = checkBody(state); status.failed()) return status;
  if (ids().room() == 0) return tooManyBodies("the number of bodies", count() + 1.0);
  if (!bodies_.reserve(1) || !bodies_.reserveShapes(definition.shapes)) return kOutOfMemory;
  id = insert(state, definition.shapes);
  return {};
}

Status World::addCircles(const CircleColumns& circles, const BodyChanges& options, double* ids) {
  BodyState state;
  if (const Status status = applyChanges(options, state); status.failed()) return status;
  if (circles.count > bodies_.ids().room()) {
    return tooManyBodies("the number of bodies", static_cast<double>(count()) + circles.count);
  }
  for (uint32_t i = 0; i < circles.count; ++i) {
    if (const Status status = checkCircle(circles, i, state); status.failed()) return status;
  }
  if (!bodies_.reserve(circles.count)) return kOutOfMemory;

  for (uint32_t i = 0; i < circles.count; ++i) {
    state.x = circles.x[i];
    state.y = circles.y[i];
    state.vx = circles.vx[i];
    state.vy = circles.vy[i];
    state.traits.radius = circles.radius[i];
    state.measure = measureCircle(circles.radius[i]);
    ids[i] = static_cast<double>(insert(state, {}));
  }
  return {};
}

bool World::remove(Id id) {
  const std::optional<uint32_t> index = ids().indexOf(id);
  if (!index) return false;
  if (bodies_.traits[*index].type == BodyType::fixed) overlaps_.markStaticsChanged();
  trees_.noteGone(*index);
  loads_.forget(*index);
  bodies_.remove(*index);
  return true;
}

Status World::get(Id id, BodyState& state, List<double>& shapes) const {
  uint32_t index = 0;
  if (const Status status = findIndex(id, index); status.failed()) return status;
  state = bodies_.read(index);
  const Figure* const figure = bodies_.figureIn(bodies_.slotOf[index]);
  const std::array<double, Shape::kHeadLength> circle{0, 0, 0, state.traits.shapeAngle, state.traits.radius, 0};
  const ShapeList own = figure != nullptr ? figure->shapes() : circle;
  shapes.clear();
  if (!shapes.makeRoom(own.size())) return kOutOfMemory;
  std::ranges::copy(own, shapes.extend(static_cast<uint32_t>(own.size())));
  return {};
}

Status World::set(Id id, const BodyChanges& changes) {
  uint32_t index = 0;
  if (const Status status = findIndex(id, index); status.failed()) return status;
  BodyState state = bodies_.read(index);
  const BodyType oldType = state.traits.type;
  if (const Status status = applyChanges(changes, state); status.failed()) return status;
  if (const Status status = checkBody(state); status.failed()) return status;
  if (!bodies_.reserveShapes(changes.shapes)) return kOutOfMemory;

  if (bodies_.write(index, state, changes.shapes)) trees_.notePlaced(bodies_, index);
  if (oldType == BodyType::fixed || state.traits.type == BodyType::fixed) overlaps_.markStaticsChanged();
  return {};
}

}  // namespace scree
