#include "geometry/shape_view.h"

#include "geometry/cast.h"

namespace scree {

bool contains(const Form& form, Vec2 point) {
  bool found = false;
  form.forEachPartMeeting(Box::around(narrow(point)),
                          [&](uint32_t part) { found = found || contains(form.part(part), point); });
  return found;
}

}  // namespace scree
