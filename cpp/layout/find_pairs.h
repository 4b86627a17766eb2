#pragma once

#include "layout/candidates.h"

namespace scree {

/// Leaves in `candidates.pairs()` exactly those that overlap, each with its lower number first.
Status findPairs(const Items& items, BroadPhaseKind kind, Candidates& candidates);

}  // namespace scree
