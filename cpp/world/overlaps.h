#pragma once

#include "world/encounter.h"
#include "world/pair_search.h"

namespace scree {

/// The pairs that overlap when a step begins and only report it: triggers, and layers with that rule.
class Overlaps {
 public:
  /// A static body or a rule has changed.
  void markStaticsChanged() { haveStaticsChanged_ = true; }

  /// `candidates` have a moving body each. Pairs of static bodies are looked for only when they may have changed.
  [[nodiscard]] bool find(std::span<const std::array<uint32_t, 2>> candidates, const Bodies& bodies,
                          const LayerRules& rules, LastingTree& statics);

  /// In no stated order, and without tags.
  [[nodiscard]] std::span<const Encounter> all() const { return found_; }
  [[nodiscard]] bool isSaturated() const { return isSaturated_; }

 private:
  [[nodiscard]] bool findAmongStatics(const Bodies& bodies, const LayerRules& rules, LastingTree& statics);
  [[nodiscard]] bool test(uint32_t slotA, uint32_t slotB, const Bodies& bodies);

  /// Those among static bodies come first.
  List<Encounter> found_;
  uint32_t amongStatics_ = 0;
  bool haveStaticsChanged_ = false;
  bool isSaturated_ = false;
};

}  // namespace scree
