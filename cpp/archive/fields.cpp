#include "archive/fields.h"

namespace scree {

FieldWriter::FieldWriter(ArchiveWriter& out, size_t fieldCount) : out_(out), count_(static_cast<uint32_t>(fieldCount)) {
  out.put(count_);
  last_.fill(std::numeric_limits<double>::quiet_NaN());
}

void FieldWriter::putValues(const double* values) {
  for (uint32_t first = 0; first < count_; first += kFieldsPerMask) {
    uint32_t mask = 0;
    for (uint32_t i = std::min(first + kFieldsPerMask, count_); i-- > first;)
      mask = 2 * mask + (values[i] != last_[i] ? 1 : 0);
    out_.put(mask);
    for (; mask != 0; mask &= mask - 1) out_.put(last_[first + lowestBit(mask)] = values[first + lowestBit(mask)]);
  }
}

FieldReader::FieldReader(ArchiveReader& in, Table table) : in_(in) {
  const uint32_t count = in.isAtEnd() ? 0 : in.take<uint32_t>();
  if (in.requireKnown(count <= table.size())) table_ = table.first(count);
}

bool FieldReader::take(void* record) {
  bool isAnyGiven = false;
  for (uint32_t first = 0; first < table_.size(); first += FieldWriter::kFieldsPerMask) {
    for (auto mask = in_.take<uint32_t>(); mask != 0; mask &= mask - 1) {
      const uint32_t number = first + lowestBit(mask);
      const auto value = in_.take<double>();
      if (!in_.require(number < table_.size() &&
                       (table_[number].range.holds(value) || value == table_[number].byDefault)))
        return true;
      table_[number].store(value, record);
      isAnyGiven = true;
    }
  }
  return isAnyGiven;
}

}  // namespace scree
