#pragma once

#include "core/vec2.h"

namespace scree {

/// (cos, sin), with the same bits on every target, which the standard library does not promise.
Vec2 rotationOf(double angle);

}  // namespace scree
