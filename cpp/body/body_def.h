#pragma once

#include <cstdint>
#include <optional>

#include "geometry/mass_data.h"

namespace scree {

enum class BodyType : uint8_t { dynamic, kinematic, fixed };

/// What the caller said about a body, exactly as it was said. A step never reads this.
struct BodyTraits {
  /// Of a circle: one that is a single centred circle. Any other has its shapes in its CompoundShape.
  double radius = 0;
  double shapeAngle = 0;
  /// The mass if `hasOwnMass`, else the density: whichever was given last.
  double massOrDensity = 1;
  double friction = 0.3;
  double restitution = 0;
  double damping = 0;
  double spinDamping = 0;
  double gravityScale = 1;
  int32_t tag = 0;
  BodyType type = BodyType::dynamic;
  uint8_t layer = 0;
  bool hasOwnMass : 1 = false;
  bool fixedRotation : 1 = false;
  bool sensor : 1 = false;
  bool events : 1 = false;
  bool hasHeights : 1 = false;
};

/// Few bodies have any, so they are kept apart from the traits.
struct Heights {
  /// Of terrain.
  std::optional<double> elevation;
  /// Of a walker.
  std::optional<double> maxStep, maxDrop;

  [[nodiscard]] bool walks() const { return maxStep || maxDrop; }
};

/// For a new body or an existing one. What is absent keeps its default or its present value.
struct BodyChanges {
  std::optional<BodyType> type;
  std::optional<double> x, y, angle, vx, vy, spin;
  std::optional<double> density, mass, friction, restitution, damping, spinDamping, gravityScale, tag, layer;
  std::optional<bool> fixedRotation, sensor, events;
  /// Each may be given as none.
  std::optional<std::optional<double>> elevation, maxStep, maxDrop;
  /// Absent if empty.
  ShapeList shapes;
};

struct BodyState {
  BodyTraits traits;
  MassData massData;
  Heights heights;
  /// x and y are the origin; vx and vy are the velocity of the centre of mass.
  double x = 0, y = 0, angle = 0, vx = 0, vy = 0, spin = 0;
  bool isAsleep = false;

  [[nodiscard]] double mass() const { return traits.massOrDensity * (traits.hasOwnMass ? 1 : massData.area); }
  [[nodiscard]] double density() const {
    if (!traits.hasOwnMass) return traits.massOrDensity;
    return massData.area > 0 ? traits.massOrDensity / massData.area : 1;
  }
  [[nodiscard]] double inertia() const { return mass() * massData.inertiaPerMass; }

  /// What it turns about, in its own frame: the centre of mass if it is dynamic, and else the origin.
  [[nodiscard]] Vec2 localCentre() const { return traits.type == BodyType::dynamic ? massData.centroid : Vec2{}; }
  [[nodiscard]] double boundingRadius() const {
    return traits.type == BodyType::dynamic ? massData.radiusAboutCentroid : massData.radiusAboutOrigin;
  }
  [[nodiscard]] Vec2 centreOfMass() const { return Vec2{x, y} + rotated(massData.centroid, rotationOf(angle)); }
};

}  // namespace scree
