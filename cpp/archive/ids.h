#pragma once

#include "archive/archive.h"
#include "core/id_pool.h"

namespace scree {

/// Two lists of 32-bit numbers: IdPool::lives() and IdPool::freeIndices().
void saveIds(const IdPool& ids, ArchiveWriter& out);

/// A set of indices, each of which a snapshot must name exactly once.
class Checklist {
 public:
  /// With none in it.
  [[nodiscard]] bool reset(uint32_t indexCount) {
    isOpen_.clear();
    return isOpen_.cover(indexCount, false);
  }
  void add(uint32_t index) { isOpen_[index] = true; }
  /// True once for each that has been added.
  bool tick(uint32_t index) { return index < isOpen_.size() && std::exchange(isOpen_[index], false); }

 private:
  List<bool> isOpen_;
};

/// Puts the living indices in the checklist, and returns how many they are.
uint32_t loadIds(IdPool& ids, ArchiveReader& in, Checklist& living);

}  // namespace scree
