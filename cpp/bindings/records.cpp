#include "bindings/records.h"

#include <initializer_list>

namespace scree::bindings {
namespace {

/// Hands out the fields of a record in order.
class FieldReader {
 public:
  FieldReader(const double* record, uint32_t present) : record_(record), present_(present) {}

  std::optional<double> next() {
    const uint32_t field = field_++;
    return ((present_ >> field) & 1U) != 0 ? std::optional(record_[field]) : std::nullopt;
  }

  std::optional<std::optional<double>> nextOrNone() {
    const std::optional<double> value = next();
    if (!value) return std::nullopt;
    return std::make_optional(*value == kNull ? std::nullopt : value);
  }

  std::optional<Vec2> nextPoint() {
    const std::optional<double> x = next();
    const double y = next().value_or(0);
    return x ? std::optional(Vec2{*x, y}) : std::nullopt;
  }

  /// A flag or a member of an enumeration.
  template <class T>
  std::optional<T> nextAs() {
    const std::optional<double> value = next();
    return value ? std::optional(static_cast<T>(static_cast<int64_t>(*value))) : std::nullopt;
  }

 private:
  const double* record_;
  uint32_t present_;
  uint32_t field_ = 0;
};

template <class... Fields>
void writeFields(double* record, Fields... fields) {
  static_assert(sizeof...(fields) <= kRecordLength);
  ((*record++ = static_cast<double>(fields)), ...);
}

}  // namespace

BodyChanges readBodyChanges(const double* record, uint32_t present) {
  FieldReader fields(record, present);
  BodyChanges c;
  for (auto* number : {&c.x, &c.y, &c.angle, &c.vx, &c.vy, &c.spin, &c.density, &c.mass, &c.friction, &c.restitution,
                       &c.damping, &c.spinDamping, &c.gravityScale, &c.tag, &c.layer}) {
    *number = fields.next();
  }
  c.type = fields.nextAs<BodyType>();
  for (auto* flag : {&c.fixedRotation, &c.sensor, &c.events}) *flag = fields.nextAs<bool>();
  for (auto* height : {&c.elevation, &c.maxStep, &c.maxDrop}) *height = fields.nextOrNone();
  return c;
}

LinkChanges readLinkChanges(const double* record, uint32_t present) {
  FieldReader fields(record, present);
  LinkChanges c;
  for (auto* body : {&c.a, &c.b}) *body = fields.nextAs<Id>();
  for (auto* point : {&c.point, &c.anchorA, &c.anchorB}) *point = fields.nextPoint();
  for (auto* length : {&c.length, &c.minLength, &c.maxLength}) *length = fields.nextOrNone();
  for (auto* number : {&c.hertz, &c.dampingRatio, &c.breakForce}) *number = fields.next();
  c.collide = fields.nextAs<bool>();
  return c;
}

void writeLink(const LinkDef& d, double force, const IdPool& bodyIds, double* record) {
  writeFields(record, bodyIds.idAt(d.bodies[0]), bodyIds.idAt(d.bodies[1]), d.point.x, d.point.y, d.anchors[0].x,
              d.anchors[0].y, d.anchors[1].x, d.anchors[1].y, d.length.value_or(kNull), d.minLength.value_or(kNull),
              d.maxLength.value_or(kNull), d.hertz, d.dampingRatio, d.breakForce, d.collide, force);
}

void writeBodyState(const BodyState& s, double* record) {
  const BodyTraits& t = s.traits;
  writeFields(record, s.x, s.y, s.angle, s.vx, s.vy, s.spin, s.density(), s.mass(), t.friction, t.restitution,
              t.damping, t.spinDamping, t.gravityScale, t.tag, t.layer, static_cast<int>(t.type), t.fixedRotation,
              t.sensor, t.events, s.heights.elevation.value_or(kNull), s.heights.maxStep.value_or(kNull),
              s.heights.maxDrop.value_or(kNull), s.isAsleep, s.inertia(), s.centreOfMass().x, s.centreOfMass().y);
}

SettingChanges readSettingChanges(const double* record, uint32_t present) {
  FieldReader fields(record, present);
  SettingChanges c;
  for (auto* number :
       {&c.gravityX, &c.gravityY, &c.substeps, &c.restitutionThreshold, &c.fixedStep, &c.groundElevation}) {
    *number = fields.next();
  }
  c.resetRestitutionThreshold = fields.next().has_value();
  c.sleep = fields.nextAs<bool>();
  c.broadPhase = fields.nextAs<BroadPhaseKind>();
  if (const std::optional<double> minX = fields.next()) {
    c.bounds = Bounds{*minX, fields.next().value_or(0), fields.next().value_or(0), fields.next().value_or(0)};
  }
  return c;
}

void writeStats(const StepStats& s, double* record) {
  writeFields(record, s.awake, s.pairTests, s.contacts, s.saturated, s.sortMs, s.pairsMs, s.contactsMs, s.solveMs,
              s.moveMs, s.eventsMs);
}

void writeEvent(const Event& event, double* record) {
  const ContactEvent& e = event.contact;
  writeFields(record, static_cast<int>(event.type), e.a, e.b, e.tagA, e.tagB, e.sensor, e.point.x, e.point.y,
              e.normal.x, e.normal.y, e.depth, e.impulse, event.link);
}

void writeOverlap(const std::optional<Overlap>& overlap, double* record) {
  const Overlap o = overlap.value_or(Overlap{});
  writeFields(record, overlap.has_value(), o.point.x, o.point.y, o.normal.x, o.normal.y, o.depth);
}

void writeHit(const Hit& hit, double* record) {
  const RayHit& h = hit.where;
  writeFields(record, hit.id, hit.tag, h.fraction, h.point.x, h.point.y, h.normal.x, h.normal.y);
}

void writeStatus(const Status& status, double* record) {
  writeFields(record, reinterpret_cast<uintptr_t>(status.argument), reinterpret_cast<uintptr_t>(status.allowed),
              status.value, status.entry);
}

}  // namespace scree::bindings
