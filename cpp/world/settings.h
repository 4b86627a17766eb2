#pragma once

#include <cstdint>
#include <optional>

#include "broadphase/broad_phase.h"
#include "geometry/bounds.h"

namespace scree {

struct Settings {
  double gravityX = 0;
  double gravityY = 0;
  Bounds bounds;
  BroadPhaseKind broadPhase = BroadPhaseKind::grid;
  uint32_t substeps = 4;
  /// If absent, it follows from gravity.
  std::optional<double> restitutionThreshold;
  double fixedStep = 1.0 / 60;
  bool sleep = true;
  double groundElevation = 0;
};

/// What is absent stays as it is.
struct SettingChanges {
  std::optional<double> gravityX, gravityY, substeps, restitutionThreshold, fixedStep, groundElevation;
  std::optional<bool> sleep;
  std::optional<Bounds> bounds;
  std::optional<BroadPhaseKind> broadPhase;
  bool resetRestitutionThreshold = false;
};

}  // namespace scree
