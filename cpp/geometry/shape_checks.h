#pragma once

#include "geometry/shape.h"

namespace scree {

/// For a shape whose fields are each within their range: whether they and its arrays describe a shape together.
Status checkShape(const Shape& shape);

/// From a call. For each shape it has three lists, each after its length: the fields as numbers and values, the points
/// as x and y, and the words. Trusts nothing. With several shapes, the entry of a fault says which.
Status decodeShapes(std::span<const double> numbers, ShapeBuffer& shapes);

}  // namespace scree
