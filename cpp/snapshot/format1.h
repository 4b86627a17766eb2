#pragma once

#include "archive/archive.h"

namespace scree {

/// Rewrites what follows the header of a snapshot of format 1 as the sections of format 2. It checks only what it needs
/// to get through the bytes: whoever loads the sections checks the values.
void upgradeFormat1(ArchiveReader& in, ArchiveWriter& out);

}  // namespace scree
