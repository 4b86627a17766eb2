#pragma once

#include "core/status.h"
#include "geometry/shape.h"

namespace scree {

/// Trusts nothing in the list. With several shapes, the entry of a fault says which.
Status checkShapes(ShapeList list);

}  // namespace scree
