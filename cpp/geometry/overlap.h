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

bool doOverlap(const Form& a, const Form& b);

/// That of the two parts that overlap most, leaving out seams where there is a choice.
std::optional<Overlap> deepestOverlap(const Form& a, const Form& b);

/// With several parts, getting clear of one may not be enough. This lengthens or turns `overlap` until moving b by it
/// parts the two wholly: the shortest of a few likely ways, not of all. False without memory.
[[nodiscard]] bool extendToPart(const Form& a, const Form& b, Overlap& overlap, Buffer<std::byte>& scratch);

}  // namespace scree
