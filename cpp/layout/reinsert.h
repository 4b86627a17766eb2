#pragma once

#include "layout/separation_task.h"

namespace scree {

/// For items that relaxation does not separate. Those marked `isLifted` are taken out, and put back one by one, from
/// the middle outwards, each at the nearest free position along one axis. One that finds none stays where it was. False
/// without memory.
[[nodiscard]] bool reinsert(const SeparationTask& task, bool alongX, bool* isLifted);

}  // namespace scree
