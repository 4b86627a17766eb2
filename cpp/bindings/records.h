// The layouts of the records that cross the boundary, as arrays of doubles. web/lib/records.ts mirrors them.
#pragma once

#include "body/body_def.h"
#include "world/world.h"

namespace scree::bindings {

/// Longer than any record.
constexpr size_t kRecordLength = 30;
/// In a field that may be given as none. The caller has refused it as a value.
constexpr double kNull = -std::numeric_limits<double>::max();
constexpr size_t kEventLength = 13;

/// Bit i of `present` says whether field i is given.
BodyChanges readBodyChanges(const double* record, uint32_t present);
LinkChanges readLinkChanges(const double* record, uint32_t present);
SettingChanges readSettingChanges(const double* record, uint32_t present);

void writeBodyState(const BodyState& state, double* record);
void writeStats(const StepStats& stats, double* record);
void writeLink(const LinkDef& def, double force, const IdPool& bodyIds, double* record);
void writeEvent(const Event& event, double* record);
void writeOverlap(const std::optional<Overlap>& overlap, double* record);
void writeHit(const Hit& hit, double* record);
void writeStatus(const Status& status, double* record);

}  // namespace scree::bindings
