// The rules that hold between the fields of a link. Those for each alone are in its table.
#pragma once

#include "joints/links.h"

namespace scree {

/// Checks the changes and applies them to `def`, which is half done after a fault.
Status applyChanges(Changes changes, const Bodies& bodies, const Links& links, LinkDef& def);

}  // namespace scree
