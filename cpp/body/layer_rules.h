#pragma once

#include <array>
#include <cstdint>

#include "body/bodies.h"

namespace scree {

enum class Rule : uint8_t { block, overlap, ignore };

/// What happens between the bodies of each two layers. Sets of layers are masks.
class LayerRules {
 public:
  static constexpr uint32_t kLayers = 32;

  void set(uint32_t a, uint32_t b, Rule rule) {
    for (const auto [own, other] : {std::array{a, b}, std::array{b, a}}) {
      const uint32_t bit = 1U << other;
      ignored_[own] = (ignored_[own] & ~bit) | (rule == Rule::ignore ? bit : 0);
      overlapped_[own] = (overlapped_[own] & ~bit) | (rule == Rule::overlap ? bit : 0);
    }
    ++revision_;
    hasOverlaps_ = overlapped_ != Masks{};
    isPlain_ = !hasOverlaps_ && ignored_ == Masks{};
  }

  /// For two bodies, by their BodyFlags. A trigger turns `block` into `overlap`.
  [[nodiscard]] Rule between(uint32_t flagsA, uint32_t flagsB) const {
    const uint32_t layer = flagsA & BodyFlags::kLayer;
    const uint32_t bit = 1U << (flagsB & BodyFlags::kLayer);
    if ((ignored_[layer] & bit) != 0) return Rule::ignore;
    return ((overlapped_[layer] & bit) | ((flagsA | flagsB) & BodyFlags::kSensor)) != 0 ? Rule::overlap : Rule::block;
  }

  [[nodiscard]] uint32_t ignoredBy(uint32_t layer) const { return ignored_[layer]; }
  [[nodiscard]] uint32_t overlappedBy(uint32_t layer) const { return overlapped_[layer]; }
  [[nodiscard]] bool hasOverlaps() const { return hasOverlaps_; }
  [[nodiscard]] uint64_t revision() const { return revision_; }
  /// Whether everything blocks.
  [[nodiscard]] bool isPlain() const { return isPlain_; }

  void save(ArchiveWriter& out) const;
  void load(ArchiveReader& in);

 private:
  using Masks = std::array<uint32_t, kLayers>;

  Masks ignored_{};
  Masks overlapped_{};
  uint64_t revision_ = 0;
  bool hasOverlaps_ = false;
  bool isPlain_ = true;
};

}  // namespace scree
