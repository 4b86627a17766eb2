#include "schema/table.h"

#include <cstring>

namespace scree {

std::optional<double> givenIn(Changes changes, uint32_t number) {
  for (const FieldValue& change : changes) {
    if (change.number == number) return change.value;
  }
  return std::nullopt;
}

void Field::store(double value, void* record) const {
  const auto put = [&](const auto& typed) {
    std::memcpy(static_cast<std::byte*>(record) + offset, &typed, sizeof typed);
  };
  // Adding 0 turns a negative zero positive, so that equal values are equal bits in a snapshot.
  switch (storage) {
    case Storage::real: put(value + 0.0); break;
    case Storage::nullable: put(value == kNull ? Nullable() : Nullable(value + 0.0)); break;
    case Storage::byte: put(static_cast<uint8_t>(value)); break;
    case Storage::word: put(static_cast<uint32_t>(value)); break;
    case Storage::id: put(static_cast<uint64_t>(value)); break;
  }
}

Status applyFields(Table table, Changes changes, void* record) {
  for (const auto [number, value] : changes) {
    const bool isKnown = number >= 0 && number < static_cast<double>(table.size());
    if (!isKnown) return {Fault::invalidArgument, "the number of a field", "one that its table has", number};
    const Field& field = table[static_cast<uint32_t>(number)];
    const bool isNull = value == kNull && field.range.allowsNull;
    if (!isNull && !field.range.holds(value)) return field.range.refuse(field.name, value);
    field.store(isNull ? field.byDefault : value, record);
  }
  return {};
}

}  // namespace scree
