// The embind surface, described for TypeScript in web/lib/bindings.ts. Only numbers cross it: records and arrays go
// through the module's memory. A call that can fail returns a Fault, and leaves the details in the record.
#include <emscripten/bind.h>
#include <emscripten/emscripten.h>

#include <new>

#include "bindings/exchange.h"
#include "bindings/questions.h"
#include "snapshot/snapshot.h"

namespace scree::bindings {
namespace {

std::optional<Vec2> pointIf(bool isGiven, double x, double y) {
  return isGiven ? std::optional(Vec2{x, y}) : std::nullopt;
}

World* createWorld() { return new (std::nothrow) World(emscripten_get_now); }

/// The shapes, if there are any, are in staging.
BodyChanges readBody(uint32_t present, uint32_t shapeWords) {
  BodyChanges changes = readBodyChanges(record.data(), present);
  changes.shapes = {staging.data(), shapeWords};
  return changes;
}

int add(World& world, uint32_t present, uint32_t shapeWords) {
  Id id = 0;
  const int fault = report(world.add(readBody(present, shapeWords), id));
  if (fault == 0) record[0] = static_cast<double>(id);
  return fault;
}

/// Staging holds x, y, radius, vx and vy in turn; bit i of `single` says that column i is one number for all.
/// The ids come back in place of x.
int addCircles(World& world, uint32_t count, uint32_t single, uint32_t present) {
  CircleColumns circles;
  circles.count = count;
  const double* next = staging.data();
  for (Column* column : {&circles.x, &circles.y, &circles.radius, &circles.vx, &circles.vy}) {
    const bool isSingle = (single & 1U) != 0;
    *column = {next, isSingle ? 0U : 1U};
    next += isSingle ? 1 : count;
    single >>= 1U;
  }
  return report(world.addCircles(circles, readBodyChanges(record.data(), present), staging.data()));
}

int addLink(World& world, uint32_t present) {
  Id id = 0;
  const int fault = report(world.addLink(readLinkChanges(record.data(), present), id));
  if (fault == 0) record[0] = static_cast<double>(id);
  return fault;
}

List<std::byte> snapshotBytes;

/// Leaves the address and the length in the record.
int snapshot(World& world) {
  const Status status = Snapshot::write(world, snapshotBytes);
  record[0] = reinterpret_cast<uintptr_t>(snapshotBytes.begin());
  record[1] = snapshotBytes.size();
  return report(status);
}

/// Leaves its two halves in the record.
int hash(World& world) {
  uint64_t bits = 0;
  const Status status = Snapshot::hash(world, snapshotBytes, bits);
  record[0] = static_cast<uint32_t>(bits >> 32U);
  record[1] = static_cast<uint32_t>(bits);
  return report(status);
}

int get(World& world, double id) {
  static List<double> shapes;
  BodyState state;
  const Status status = world.get(toId(id), state, shapes);
  if (!status.failed()) writeBodyState(state, record.data());
  return reportList(status, std::span(shapes), 1, [](double word, double* out) { *out = word; });
}

}  // namespace

EMSCRIPTEN_BINDINGS(scree2d) {
  using emscripten::allow_raw_pointers;
  emscripten::function("recordAddress", +[] { return reinterpret_cast<uintptr_t>(record.data()); });
  emscripten::function("reserveStaging", &reserveStaging);
  emscripten::function("releaseStaging", +[] { staging.clear(); });
  emscripten::function("createWorld", &createWorld, allow_raw_pointers());

  // clang-format off
  emscripten::class_<World>("World")
      .function("configure", +[](World& w, uint32_t present) {
        return report(w.configure(readSettingChanges(record.data(), present)));
      })
      .function("reserve", +[](World& w, double capacity) { return report(w.reserve(capacity)); })
      .function("add", &add)
      .function("addCircles", &addCircles)
      .function("remove", +[](World& w, double id) { return w.remove(toId(id)); })
      .function("get", &get)
      .function("set", +[](World& w, double id, uint32_t present, uint32_t shapeWords) {
        return report(w.set(toId(id), readBody(present, shapeWords)));
      })
      .function("setRule", +[](World& w, double layerA, double layerB, uint32_t rule) {
        return report(w.setRule(layerA, layerB, static_cast<Rule>(rule)));
      })
      .function("count", +[](World& w) { return w.count(); })
      .function("indexCount", +[](World& w) { return w.ids().indexCount(); })
      .function("indexOf", +[](World& w, double id) {
        return static_cast<int32_t>(w.ids().indexOf(toId(id)).value_or(UINT32_MAX));
      })
      .function("idAt", +[](World& w, uint32_t index) { return static_cast<double>(w.ids().idAt(index)); })
      .function("applyForce", +[](World& w, double id, double x, double y, bool hasPoint, double atX, double atY) {
        return report(w.applyForce(toId(id), {x, y}, pointIf(hasPoint, atX, atY)));
      })
      .function("applyImpulse", +[](World& w, double id, double x, double y, bool hasPoint, double atX, double atY) {
        return report(w.applyImpulse(toId(id), {x, y}, pointIf(hasPoint, atX, atY)));
      })
      .function("applyTorque", +[](World& w, double id, double torque) {
        return report(w.applyTorque(toId(id), torque));
      })
      .function("step", +[](World& w, double dt) { return report(w.step(dt)); })
      .function("beginAdvance", +[](World& w, double elapsed) { return report(w.beginAdvance(elapsed)); })
      .function("isStepDue", &World::isStepDue)
      .function("fixedStepInHand", &World::fixedStepInHand)
      .function("takeFixedStep", +[](World& w) { return report(w.takeFixedStep()); })
      .function("endAdvance", &World::endAdvance)
      .function("stats", +[](World& w) { writeStats(w.stats(), record.data()); })
      .function("readView", +[](World& w, uint32_t view, double alpha) {
        return report(w.readView(static_cast<View>(view), alpha, staging.data()));
      })
      .function("setPositions", +[](World& w) { return report(w.setPositions(staging.data())); })
      .function("setVelocities", +[](World& w) { return report(w.setVelocities(staging.data())); })
      .function("applyForces", +[](World& w) { return report(w.applyForces(staging.data())); })
      .function("snapshot", &snapshot)
      .function("hash", &hash)
      .function("readSnapshot", +[](World& w, uint32_t length) {
        return report(Snapshot::read({reinterpret_cast<const std::byte*>(staging.data()), length}, w));
      })
      .function("addLink", &addLink)
      .function("setLink", +[](World& w, double id, uint32_t present) {
        return report(w.setLink(toId(id), readLinkChanges(record.data(), present)));
      })
      .function("removeLink", +[](World& w, double id) { return w.removeLink(toId(id)); })
      .function("hasLink", +[](World& w, double id) { return w.links().ids().indexOf(toId(id)).has_value(); })
      .function("linkCount", +[](World& w) { return w.links().count(); })
      .function("readLinkLines", +[](World& w) { w.readLinkLines(reinterpret_cast<float*>(staging.data())); })
      .function("getLink", &getLink)
      .function("linkIds", &linkIds)
      .function("elevationAt", &elevationAt)
      .function("collide", &collide)
      .function("queryCircle", &queryCircle)
      .function("queryBox", &queryBox)
      .function("queryShape", &queryShape)
      .function("nearest", &nearest)
      .function("castCircle", &castCircle)
      .function("contacts", &contacts)
      .function("events", &events)
      .function("listCells", &listCells);
  // clang-format on
}

}  // namespace scree::bindings
