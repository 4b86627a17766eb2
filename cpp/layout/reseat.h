#pragma once

#include "layout/separation_task.h"

namespace scree {

/// For items that pushing does not part. Those marked `isLoose` are lifted out, and put back one by one, from the
/// middle outwards, each at the nearest free place along one axis. One that finds none stays where it was.
[[nodiscard]] bool reseat(const SeparationTask& task, bool alongX, bool* isLoose);

}  // namespace scree
