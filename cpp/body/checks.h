// What the core accepts. It checks values itself, so that every host gets the same answers.
#pragma once

#include <optional>

#include "body/body_def.h"
#include "body/limits.h"
#include "core/id_pool.h"
#include "core/status.h"
#include "world/settings.h"

namespace scree {

/// A value outside [lowest, highest] makes no sense; one outside [smallest, largest] is past the engine's limits.
struct Range {
  double lowest;
  double highest;
  const char* sensible;
  double smallest;
  double largest;
  const char* possible;

  [[nodiscard]] bool holds(double value) const { return value >= smallest && value <= largest; }
  Status check(const char* argument, double value, int32_t entry = -1) const {
    return holds(value) ? Status{} : refuse(argument, value, entry);
  }
  Status refuse(const char* argument, double value, int32_t entry) const;
};

extern const Range kCoordinateRange;
extern const Range kSpeedRange;
extern const Range kRadiusRange;
extern const Range kDistanceRange;
extern const Range kForceRange;
extern const Range kStepRange;
extern const Range kElapsedRange;
extern const Range kAlphaRange;
extern const Range kCoefficientRange;
extern const Range kThresholdRange;

Status checkWhole(const char* argument, double value, double highest, const char* allowed);

/// Checks the changes, and if all are good, applies them to `state`.
Status applyChanges(const BodyChanges& changes, BodyState& state);
/// The same for shapes alone.
Status applyShapes(ShapeList shapes, BodyState& state);
/// Whether the shapes suit the type, and the mass that follows from them is within limits.
Status checkBody(const BodyState& state, int32_t entry = -1);
Status checkPoint(const char* xName, const char* yName, Vec2 point);
Status checkLayer(const char* argument, double layer);
Status checkQueryBox(const Bounds& box);
Status staleId(const char* argument, Id id);

Status applyChanges(const SettingChanges& changes, Settings& settings);

}  // namespace scree
