#pragma once

#include <cstdint>
#include <numeric>

#include "core/buffer.h"

namespace scree {

/// Union-find. The root of a set is its lowest member.
class DisjointSets {
 public:
  [[nodiscard]] bool reset(uint32_t count) {
    if (!parents_.reserveScratch(count)) return false;
    std::iota(parents_.data(), parents_.data() + count, 0U);
    return true;
  }

  uint32_t rootOf(uint32_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  void join(uint32_t a, uint32_t b) {
    const auto [root, other] = std::minmax({rootOf(a), rootOf(b)});
    parents_[other] = root;
  }

 private:
  Buffer<uint32_t> parents_;
};

}  // namespace scree
