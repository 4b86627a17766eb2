#pragma once

#include "body/bodies.h"
#include "broadphase/pair_list.h"

namespace scree {

/// A Verlet list: the pairs of discs that were given a skin. While every body stays inside its skin, the list holds all
/// that a search would find, and no search is needed. Contacts are chosen from it by the same tests, so no result
/// depends on it.
class NeighbourList {
 public:
  /// Whether the bodies are so slow that a list would last for some steps. It stops at the first that is not.
  [[nodiscard]] bool isWorthBuilding(const Bodies& bodies, float dt);

  /// Keeps these swept discs, by slot, with their skins.
  [[nodiscard]] bool setDiscs(std::span<const Disc> swept, const Bodies& bodies);
  [[nodiscard]] std::span<const Disc> discs() const { return discs_; }
  [[nodiscard]] bool covers(std::span<const Disc> swept);

  /// Keeps what the search found with those discs. It sorts and takes `withCompounds`.
  [[nodiscard]] bool setPairs(const PairList& circles, List<SortEntry>& withCompounds, PairSorter& sorter);
  /// Sorted by key, with the lower slot first. Each has room up to a multiple of four.
  [[nodiscard]] const uint32_t* first() const { return first_.data(); }
  [[nodiscard]] const uint32_t* second() const { return second_.data(); }
  [[nodiscard]] uint32_t circleCount() const { return circleCount_; }
  [[nodiscard]] std::span<const SortEntry> withCompounds() const { return withCompounds_; }

 private:
  List<Disc> discs_;
  Buffer<uint32_t> first_;
  Buffer<uint32_t> second_;
  uint32_t circleCount_ = 0;
  List<SortEntry> withCompounds_;
  List<SortEntry> scratch_;
  // In steps.
  uint32_t stepsUsed_ = 0;
  uint32_t pause_ = 0;
  uint32_t waiting_ = 0;
};

}  // namespace scree
