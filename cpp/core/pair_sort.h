#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "core/list.h"

namespace scree {

/// A record that is ordered by two numbers. It may alias any other record of its size that starts with them.
struct [[gnu::may_alias]] SortEntry {
  uint32_t a;
  uint32_t b;
  std::array<uint32_t, 2> payload{};

  [[nodiscard]] uint64_t key() const { return (uint64_t{a} << 32U) | b; }
};

/// A stable sort by (a, b), on the pool. It distributes the records into buckets by `a`, and sorts each bucket in the
/// cache. One copy of the code serves every type of record.
class PairSorter {
 public:
  struct Range {
    uint32_t begin;
    uint32_t end;
  };

  /// Every `a` is below `endOfA`.
  template <class Record>
  [[nodiscard]] bool sort(List<Record>& records, uint32_t endOfA) {
    return sortAll(entriesOf(records), endOfA);
  }

  /// The same, and keeps only what lies in the ranges.
  template <class Record>
  [[nodiscard]] bool sort(List<Record>& records, std::span<const Range> ranges, uint32_t endOfA) {
    uint32_t count = 0;
    for (const Range& range : ranges) count += range.end - range.begin;
    if (!sortRanges(entriesOf(records).data(), ranges, count, endOfA)) return false;
    records.truncate(count);
    return true;
  }

  /// Scratch space for as many entries as it last sorted.
  [[nodiscard]] SortEntry* room() { return bucketed_.data(); }

 private:
  template <class Record>
  static std::span<SortEntry> entriesOf(List<Record>& records) {
    static_assert(sizeof(Record) == sizeof(SortEntry) && offsetof(Record, a) == 0 && offsetof(Record, b) == 4);
    return {reinterpret_cast<SortEntry*>(records.begin()), records.size()};
  }

  [[nodiscard]] bool sortAll(std::span<SortEntry> entries, uint32_t endOfA);
  [[nodiscard]] bool sortRanges(SortEntry* entries, std::span<const Range> ranges, uint32_t count, uint32_t endOfA);
  void distribute(const SortEntry* entries, std::span<const Range> ranges, uint32_t bucketCount, uint32_t stride,
                  bool isShared);

  Buffer<SortEntry> bucketed_;
  /// Per range and bucket: first how many entries it has, and then where the next one goes.
  Buffer<uint32_t> places_;
};

}  // namespace scree
