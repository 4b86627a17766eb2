#pragma once

#include "body/forces.h"
#include "events/events.h"
#include "events/overlaps.h"
#include "query/contact_report.h"
#include "sleep/sleep.h"
#include "terrain/terrain.h"
#include "world/world_def.h"

namespace scree {

/// What both a caller's changes and the step work on.
struct WorldState {
  WorldDef options;
  Scene scene;
  Forces forces;
  Sleep sleep{scene};
  Terrain terrain{scene};
  Overlaps overlaps{scene};
  Events events;
  ContactReport report;
  /// Dynamic bodies that have come or woken since the last spatial sort.
  uint32_t unsortedCount = 0;

  void addUnsorted(uint32_t count) { unsortedCount = std::min(unsortedCount + count, IdPool::kMaxIndices); }
};

}  // namespace scree
