#pragma once

#include "core/vec2.h"

namespace scree {

/// (cos, sin) of an angle in radians, with the same bits on every target, which std::cos does not promise.
Vec2 rotationOf(double angle);

}  // namespace scree
