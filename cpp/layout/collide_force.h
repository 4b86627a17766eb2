// The method of d3-force's forceCollide, by Mike Bostock: each node in turn pushes apart from those after it, and the
// smaller of two moves more.
#pragma once

#include "layout/candidates.h"

namespace scree {

class CollideForce {
 public:
  enum class Outcome : uint8_t { done, needsSeed, outOfMemory };

  /// One round over circles at their predicted positions. It writes each one's change of velocity to `nudges`. Nodes
  /// that share a coordinate separate in a direction that follows from `seed`. It gives `needsSeed` if it has none
  /// then, or when the pairs are over budget.
  Outcome run(const Items& nodes, double strength, std::optional<uint32_t> seed, Candidates& candidates, Vec2* nudges);

 private:
  [[nodiscard]] bool groupPartners(uint32_t count, const PairList& pairs);

  /// Each node's later partners end where those of the next begin.
  Buffer<uint32_t> ends_;
  Buffer<uint32_t> partners_;
};

}  // namespace scree
