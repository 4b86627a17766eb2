// The method of d3-force's forceCollide, by Mike Bostock: each node in turn pushes apart from those after it, and the
// smaller of two gives way more.
#pragma once

#include "layout/candidates.h"

namespace scree {

class CollideForce {
 public:
  enum class Outcome : uint8_t { done, needsSeed, outOfMemory };

  /// One round over circles at their predicted places. It writes what to add to each one's velocity, x and y in turn,
  /// to `nudges`. Nodes that share a coordinate part in a direction that follows from `seed`, which it asks for only
  /// then.
  Outcome run(const Items& nodes, double strength, std::optional<uint32_t> seed, Candidates& candidates, Vec2* nudges);

 private:
  [[nodiscard]] bool groupPartners(uint32_t count, const PairList& pairs);

  /// Each node's later partners end where those of the next begin.
  Buffer<uint32_t> ends_;
  Buffer<uint32_t> partners_;
};

}  // namespace scree
