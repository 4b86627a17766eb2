#pragma once

#include "body/step_context.h"
#include "collision/contacts.h"
#include "core/disjoint_sets.h"

namespace scree {

/// A column of boxes is a beam whose joints are springs, and it buckles under a load that would barely squash it. By
/// Euler's formula that happens once load * height * (the sum of the joints' bending compliances) passes a constant.
class Buckling {
 public:
  [[nodiscard]] bool reserve(uint32_t awakeCount);
  /// Needs reserve(). That product at the usual substeps, for the worst column, as a share of what is safe. No force
  /// counts as more than `weight`.
  float estimate(std::span<const ConvexContact> contacts, const Bodies& bodies, const StepContext& step, float weight);

 private:
  struct Body {
    float heaviestLoad;
    uint32_t loadedContacts;
    /// At the root of a column, sums over its joints.
    uint32_t joints;
    float height, bending;
  };

  /// By awake slot.
  Buffer<Body> bodies_;
  DisjointSets columns_;
};

}  // namespace scree
