// Contacts are found once a step, so two bodies that meet during it would sink into each other unhindered. So the
// pairs that would sink deep get a speculative contact: one that exists before they touch.
#pragma once

#include <span>

#include "body/bodies.h"
#include "collision/contact.h"

namespace scree {

/// For each dynamic and kinematic body, a disc that covers it now and on the first part of its path.
void sweepDiscs(const Bodies& bodies, float dt, Disc* discs);

/// Of the pairs of slots whose swept discs meet, writes those that need a contact, and returns how many.
/// Each array needs room up to a multiple of four.
uint32_t selectContacts(const Bodies& bodies, float dt, uint32_t* first, uint32_t* second, uint32_t count,
                        CircleContact* contacts);

}  // namespace scree
