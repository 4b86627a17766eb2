#pragma once

#include <cstdint>

#include "core/lanes.h"
#include "core/stable_vector.h"

namespace scree {

/// What a search is asked for, and what it has found so far.
struct PairList {
  /// Two discs pair up when the separation between them is less than this share of the smaller radius.
  float margin = 0;
  /// A search stops once it has this many pairs, and may overshoot by three.
  uint32_t limit = 0;
  /// If `quota` is not 0, the search samples: from a long run, a disc takes at most that many partners, out of at most
  /// `testQuota` candidates chosen by `salt`.
  uint32_t quota = 0;
  uint32_t testQuota = 0;
  uint32_t salt = 0;

  Buffer<uint32_t> first;
  Buffer<uint32_t> second;
  uint32_t count = 0;
  /// The highest `count` before RunScan::keepIf() removed pairs: the room that the search really needed.
  uint32_t peak = 0;
  uint64_t tests = 0;
  /// For shareSearch().
  StableVector<PairList> blockLists;

  /// In pairs: room for the overshoot, and for readers that work in whole lanes.
  static constexpr uint32_t kSpare = 2 * kLanes;

  [[nodiscard]] bool isFull() const { return count >= limit; }

  /// Needs room.
  void add(uint32_t a, uint32_t b) {
    first[count] = a;
    second[count++] = b;
  }

  /// How many pairs there is room for.
  [[nodiscard]] uint32_t room() const {
    return static_cast<uint32_t>(std::max<size_t>(std::min(first.capacity(), second.capacity()), kSpare) - kSpare);
  }

  /// Makes room for `newLimit` pairs, and keeps those that it has.
  [[nodiscard]] bool setLimit(uint32_t newLimit) {
    if (!first.reserve(newLimit + kSpare) || !second.reserve(newLimit + kSpare)) return false;
    limit = newLimit;
    return true;
  }
};

}  // namespace scree
