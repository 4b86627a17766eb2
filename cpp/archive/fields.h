// The records of a table in a snapshot. For each 32 fields there is a mask of those that differ from the record before,
// and then their values as doubles. The first record gives all, so a later change of a default cannot change its
// meaning.
#pragma once

#include "archive/archive.h"
#include "schema/table.h"

namespace scree {

class FieldWriter {
 public:
  /// Puts how many fields each record has.
  FieldWriter(ArchiveWriter& out, size_t fieldCount);

  /// By number.
  void putValues(const double* values);
  template <class Def>
  void put(const Def& record) {
    std::array<double, kMaxFields> values;  // Written before they are read.
    writeValues(record, values.data());
    putValues(values.data());
  }
  /// For a record that is known to equal the last.
  void putAgain() {
    for (uint32_t first = 0; first < count_; first += kFieldsPerMask) out_.put(uint32_t{});
  }

  static constexpr uint32_t kFieldsPerMask = 32;

 private:
  ArchiveWriter& out_;
  uint32_t count_;
  std::array<double, kMaxFields> last_{};
};

class FieldReader {
 public:
  FieldReader(ArchiveReader& in, Table table);

  /// Turns the last record, or at first one of defaults, into the next. Each value is checked as a caller's is. Returns
  /// whether any was given.
  bool take(void* record);

 private:
  ArchiveReader& in_;
  Table table_;
};

}  // namespace scree
