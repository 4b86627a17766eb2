#include "body/checks.h"

#include <cmath>
#include <initializer_list>
#include <limits>

#include "body/shape_checks.h"

namespace scree {
namespace {

constexpr double kHuge = std::numeric_limits<double>::max();
constexpr double kTiny = std::numeric_limits<double>::denorm_min();

constexpr Range finite(double limit, const char* possible) {
  return {-kHuge, kHuge, "a finite number", -limit, limit, possible};
}

constexpr Range notNegative(double limit, const char* possible) {
  return {0, kHuge, "a finite number, 0 or more", 0, limit, possible};
}

constexpr Range positive(double smallest, double largest, const char* possible) {
  return {kTiny, kHuge, "a finite number above 0", smallest, largest, possible};
}

constexpr Range kShareRange{0, 1, "from 0 to 1", 0, 1, ""};
constexpr Range kDensityRange = positive(kTiny, kHuge, "");
constexpr Range kMassRange = positive(kMinMass, kMaxMass, "from 1e-24 to 1e24");
constexpr Range kScaleRange = finite(kMaxCoefficient, "from -1e9 to 1e9");
constexpr Range kFixedStepRange = positive(1e-9, kMaxStep, "from 1e-9 to 1e6");
constexpr Range kSubstepRange{1, kHuge, "a whole number from 1 to 64", 1, kMaxSubsteps, "at most 64"};

/// An optional value, its rule, and where it goes.
struct Field {
  const char* name;
  const std::optional<double>* value;
  const Range* range;
  double* target;
};

Status applyFields(std::initializer_list<Field> fields) {
  for (const Field& field : fields) {
    const std::optional<double>& value = *field.value;
    if (!value) continue;
    if (!field.range->holds(*value)) return field.range->refuse(field.name, *value, -1);
    // Adding 0 turns a negative zero positive, so that equal values are equal bits in a snapshot.
    *field.target = *value + 0.0;
  }
  return {};
}

Status checkSides(const char* minName, double min, const char* maxName, double max) {
  constexpr Range kMinSide{-kHuge, kHuge, "a finite number or -Infinity", -kMaxLength, kMaxLength, "from -1e9 to 1e9"};
  constexpr Range kMaxSide{-kHuge, kHuge, "a finite number or Infinity", -kMaxLength, kMaxLength, "from -1e9 to 1e9"};
  if (min != -Bounds::kOpen && !kMinSide.holds(min)) return kMinSide.refuse(minName, min, -1);
  if (max != Bounds::kOpen && !kMaxSide.holds(max)) return kMaxSide.refuse(maxName, max, -1);
  return {};
}

Status checkAxis(const char* minName, double min, const char* maxName, double max, const char* order) {
  const Status status = checkSides(minName, min, maxName, max);
  return status.failed() || max > min ? status : Status{Fault::invalidArgument, maxName, order, max};
}

Status checkBounds(const Bounds& b) {
  const Status x = checkAxis("bounds.minX", b.minX, "bounds.maxX", b.maxX, "greater than bounds.minX");
  return x.failed() ? x : checkAxis("bounds.minY", b.minY, "bounds.maxY", b.maxY, "greater than bounds.minY");
}

}  // namespace

const Range kCoordinateRange = finite(kMaxLength, "from -1e9 to 1e9");
const Range kSpeedRange = finite(kMaxSpeed, "from -1e12 to 1e12");
const Range kRadiusRange = positive(kMinRadius, kMaxLength, "from 1e-9 to 1e9");
const Range kDistanceRange = notNegative(kMaxLength, "at most 1e9");
const Range kForceRange = finite(kMaxForce, "from -1e30 to 1e30");
const Range kStepRange = notNegative(kMaxStep, "at most 1e6");
const Range kElapsedRange = notNegative(kHuge, "");
const Range kAlphaRange = kShareRange;
const Range kCoefficientRange = notNegative(kMaxCoefficient, "at most 1e9");
const Range kThresholdRange{0, Bounds::kOpen, "0 or more, or null", 0, Bounds::kOpen, ""};

Status Range::refuse(const char* argument, double value, int32_t entry) const {
  if (value >= lowest && value <= highest) return {Fault::limit, argument, possible, value, entry};
  return {Fault::invalidArgument, argument, sensible, value, entry};
}

Status checkWhole(const char* argument, double value, double highest, const char* allowed) {
  if (value >= 0 && value <= highest && value == std::floor(value)) return {};
  return {Fault::invalidArgument, argument, allowed, value};
}

Status applyShapes(ShapeList shapes, BodyState& state) {
  if (const Status status = checkShapes(shapes); status.failed()) return status;
  state.massData = computeMassData(shapes);
  const Shape first = Shape::take(shapes);
  state.traits.radius = first.first;
  state.traits.shapeAngle = first.angle;
  return {};
}

Status applyChanges(const BodyChanges& changes, BodyState& state) {
  BodyState next = state;
  BodyTraits& traits = next.traits;
  if (const Status status = changes.shapes.empty() ? Status{} : applyShapes(changes.shapes, next); status.failed())
    return status;
  // Lines and empty tiles have no area, and the mass of 0 that they report must be acceptable.
  const std::optional<double> mass = changes.mass == 0.0 && next.massData.isMassless() ? std::nullopt : changes.mass;
  const Status status = applyFields({
      {"x", &changes.x, &kCoordinateRange, &next.x},
      {"y", &changes.y, &kCoordinateRange, &next.y},
      {"angle", &changes.angle, &kCoordinateRange, &next.angle},
      {"vx", &changes.vx, &kSpeedRange, &next.vx},
      {"vy", &changes.vy, &kSpeedRange, &next.vy},
      {"spin", &changes.spin, &kSpeedRange, &next.spin},
      {"density", &changes.density, &kDensityRange, &traits.massOrDensity},
      {"mass", &mass, &kMassRange, &traits.massOrDensity},
      {"friction", &changes.friction, &kCoefficientRange, &traits.friction},
      {"restitution", &changes.restitution, &kShareRange, &traits.restitution},
      {"damping", &changes.damping, &kCoefficientRange, &traits.damping},
      {"spinDamping", &changes.spinDamping, &kCoefficientRange, &traits.spinDamping},
      {"gravityScale", &changes.gravityScale, &kScaleRange, &traits.gravityScale},
  });
  if (status.failed()) return status;
  if (changes.tag) {
    const Status tag = checkWhole("tag", *changes.tag, INT32_MAX, "a whole number from 0 to 2147483647");
    if (tag.failed()) return tag;
    traits.tag = static_cast<int32_t>(*changes.tag);
  }
  Heights& heights = next.heights;
  heights = {changes.elevation.value_or(heights.elevation), changes.maxStep.value_or(heights.maxStep),
             changes.maxDrop.value_or(heights.maxDrop)};
  traits.hasHeights = heights.elevation || heights.walks();
  const Status ofHeights = firstFault({kCoordinateRange.check("elevation", heights.elevation.value_or(0)),
                                       kThresholdRange.check("maxStep", heights.maxStep.value_or(0)),
                                       kThresholdRange.check("maxDrop", heights.maxDrop.value_or(0))});
  if (ofHeights.failed()) return ofHeights;
  if (changes.layer) {
    if (const Status layer = checkLayer("layer", *changes.layer); layer.failed()) return layer;
    traits.layer = static_cast<uint8_t>(*changes.layer);
  }
  if (changes.density || mass) traits.hasOwnMass = mass.has_value();
  traits.sensor = changes.sensor.value_or(bool{traits.sensor});
  traits.events = changes.events.value_or(bool{traits.events});
  traits.type = changes.type.value_or(traits.type);
  traits.fixedRotation = changes.fixedRotation.value_or(bool{traits.fixedRotation});
  state = next;
  return {};
}

Status checkBody(const BodyState& state, int32_t entry) {
  if (state.massData.hasLine && state.traits.type != BodyType::fixed) {
    return {Fault::invalidArgument, "a capsule's radius", "above 0 unless the body is static"};
  }
  if (state.massData.hasTiles && state.traits.type != BodyType::fixed) {
    return {Fault::invalidArgument, "the number of tiles shapes", "0 unless the body is static", 1};
  }
  if (state.heights.elevation && state.traits.type != BodyType::fixed) {
    return {Fault::invalidArgument, "elevation", "null unless the body is static", *state.heights.elevation};
  }
  if (state.massData.radiusAboutCentroid < kMinRadius / 2) {
    return {Fault::limit, "the size of the shape", kRadiusRange.possible, state.massData.radiusAboutCentroid};
  }
  if (kMassRange.holds(state.mass()) || state.massData.isMassless()) return {};
  return {Fault::limit, "the mass from density and size", kMassRange.possible, state.mass(), entry};
}

Status checkPoint(const char* xName, const char* yName, Vec2 point) {
  return kCoordinateRange.holds(point.x) ? kCoordinateRange.check(yName, point.y)
                                         : kCoordinateRange.check(xName, point.x);
}

Status checkLayer(const char* argument, double layer) {
  return checkWhole(argument, layer, 31, "a whole number from 0 to 31");
}

Status checkQueryBox(const Bounds& b) {
  const auto check = [](const char* minName, double min, const char* maxName, double max, const char* order) {
    const Status status = checkSides(minName, min, maxName, max);
    return status.failed() || max >= min ? status : Status{Fault::invalidArgument, maxName, order, max};
  };
  return firstFault(
      {check("minX", b.minX, "maxX", b.maxX, "at least minX"), check("minY", b.minY, "maxY", b.maxY, "at least minY")});
}

Status staleId(const char* argument, Id id) {
  return {Fault::staleId, argument, "the id of a body that is in this world", static_cast<double>(id)};
}

Status applyChanges(const SettingChanges& changes, Settings& settings) {
  constexpr Range kGroundRange{-Bounds::kOpen, kHuge,      "a finite number or -Infinity",
                               -kMaxLength,    kMaxLength, "from -1e9 to 1e9"};
  Settings next = settings;
  double substeps = next.substeps;
  double threshold = 0;
  const Status status = applyFields({
      {"gravity.x", &changes.gravityX, &kSpeedRange, &next.gravityX},
      {"gravity.y", &changes.gravityY, &kSpeedRange, &next.gravityY},
      {"substeps", &changes.substeps, &kSubstepRange, &substeps},
      {"fixedStep", &changes.fixedStep, &kFixedStepRange, &next.fixedStep},
      {"restitutionThreshold", &changes.restitutionThreshold, &kThresholdRange, &threshold},
  });
  if (status.failed()) return status;
  if (const Status whole = checkWhole("substeps", substeps, kMaxSubsteps, kSubstepRange.sensible); whole.failed()) {
    return whole;
  }
  next.substeps = static_cast<uint32_t>(substeps);
  if (changes.restitutionThreshold) next.restitutionThreshold = threshold;
  if (changes.resetRestitutionThreshold) next.restitutionThreshold.reset();
  next.sleep = changes.sleep.value_or(next.sleep);
  next.groundElevation = changes.groundElevation.value_or(next.groundElevation);
  if (next.groundElevation != -Bounds::kOpen && !kGroundRange.holds(next.groundElevation)) {
    return kGroundRange.refuse("groundElevation", next.groundElevation, -1);
  }
  next.broadPhase = changes.broadPhase.value_or(next.broadPhase);
  next.bounds = changes.bounds.value_or(next.bounds);
  if (const Status bounds = checkBounds(next.bounds); bounds.failed()) return bounds;
  settings = next;
  return {};
}

}  // namespace scree
