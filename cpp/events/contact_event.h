#pragma once

#include <utility>

#include "body/bodies.h"
#include "collision/contact.h"
#include "core/list.h"

namespace scree {

constexpr int32_t kBoundsTag = -1;

/// A touch or an overlap as a caller sees it: between ids, which outlive slots.
struct ContactEvent {
  /// The lower id first, except that the bounds, which have 0, come second.
  Id a = 0;
  Id b = 0;
  int32_t tagA = 0;
  int32_t tagB = 0;
  Vec2f point;
  Vec2f normal;
  float depth = 0;
  float impulse = 0;
  bool sensor = false;
  /// If not, the two are only within the margin of a contact.
  bool didTouch = true;

  /// Without tags.
  static ContactEvent of(const ContactResult& result, Id a, Id b) {
    const ContactEvent given{a,
                             b,
                             0,
                             0,
                             result.point,
                             result.normal,
                             std::max(0.0F, -result.separation),
                             result.impulse,
                             false,
                             result.didTouch()};
    return b == 0 || a < b ? given : given.reversed();
  }

  [[nodiscard]] ContactEvent reversed() const {
    return {b, a, tagB, tagA, point, Vec2f{} - normal, depth, impulse, sensor, didTouch};
  }
  [[nodiscard]] std::pair<Id, Id> pair() const { return {a, b}; }

  /// Gives each body that still exists its present tag, and returns whether both do.
  bool takeTags(const Bodies& bodies) {
    const std::optional<uint32_t> indexA = bodies.ids().indexOf(a);
    const std::optional<uint32_t> indexB = bodies.ids().indexOf(b);
    if (indexA) tagA = bodies.tagOf(*indexA);
    if (indexB) tagB = bodies.tagOf(*indexB);
    if (b == 0) tagB = kBoundsTag;
    return indexA && (indexB || b == 0);
  }
};

/// By pair, and otherwise as they stood. The list needs room for half as many again.
void sortByPair(List<ContactEvent>& contacts);

}  // namespace scree
