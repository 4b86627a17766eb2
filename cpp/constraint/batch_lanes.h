#pragma once

#include <array>

#include "core/lanes.h"

namespace scree {

/// Which constraints the four lanes of a batch hold, and their two solver bodies.
struct BatchLanes {
  static constexpr uint32_t kUnused = UINT32_MAX;

  std::array<uint32_t, kLanes> a;
  std::array<uint32_t, kLanes> b;
  std::array<uint32_t, kLanes> constraint;
};

}  // namespace scree
