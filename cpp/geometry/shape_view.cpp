#include "geometry/shape_view.h"

#include "geometry/cast.h"

namespace scree {

bool contains(const ShapeView& shape, Vec2 point) {
  bool found = false;
  shape.forEachChildOverlapping(Box::around(narrow(point)),
                                [&](uint32_t child) { found = found || contains(shape.child(child), point); });
  return found;
}

}  // namespace scree
