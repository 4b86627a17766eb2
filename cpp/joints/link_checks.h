#pragma once

#include "core/status.h"
#include "joints/links.h"

namespace scree {

/// For a new link or an existing one. What is absent keeps its default or its present value.
struct LinkChanges {
  std::optional<Id> a, b;
  /// Instead of `b`.
  std::optional<Vec2> point;
  std::optional<Vec2> anchorA, anchorB;
  /// Each may be given as none.
  std::optional<std::optional<double>> length, minLength, maxLength;
  std::optional<double> hertz, dampingRatio, breakForce;
  std::optional<bool> collide;
};

/// Checks the changes, and applies them to `def`, which is left half done after a fault.
Status applyChanges(const LinkChanges& changes, const Bodies& bodies, const Links& links, LinkDef& def);

}  // namespace scree
