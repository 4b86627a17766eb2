#pragma once

#include "dynamics/contact.h"

namespace scree {

/// Sorts by key, in time that follows `count` and not the number of slots. `scratch` needs room for as many.
void sortContacts(Contact* contacts, Contact* scratch, uint32_t count, uint32_t slotCount);

}  // namespace scree
