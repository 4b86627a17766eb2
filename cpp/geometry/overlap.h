// Whether and how two whole bodies overlap. Shapes that only touch do not.
#pragma once

#include <optional>

#include "core/buffer.h"
#include "geometry/shape_view.h"

namespace scree {

struct Overlap {
  Vec2f point;
  /// From a to b.
  Vec2f normal;
  float depth = 0;
};

bool doOverlap(const ShapeView& a, const ShapeView& b);

/// The overlap of the two children that overlap most, leaving out seams where there is a choice.
std::optional<Overlap> deepestOverlap(const ShapeView& a, const ShapeView& b);

/// With several children, getting clear of one may not be enough. This lengthens or redirects `overlap` until moving b
/// by it separates the two wholly. It takes the shortest of a few likely directions, not of all. False without memory.
[[nodiscard]] bool extendToSeparate(const ShapeView& a, const ShapeView& b, Overlap& overlap,
                                    Buffer<std::byte>& scratch);

}  // namespace scree
