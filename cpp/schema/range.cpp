#include "schema/range.h"

namespace scree {

Status Range::refuse(const char* argument, double value, int32_t entry) const {
  const bool isPastLimit = value >= lowest && value <= highest && (value < smallest || value > largest);
  return {isPastLimit ? Fault::limit : Fault::invalidArgument, argument, isPastLimit ? possible : sensible, value,
          entry};
}

Status checkPoint(const char* xName, const char* yName, Vec2 point) {
  return kCoordinateRange.holds(point.x) ? kCoordinateRange.check(yName, point.y)
                                         : kCoordinateRange.check(xName, point.x);
}

}  // namespace scree
