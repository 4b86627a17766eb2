#pragma once

#include <cstdint>

namespace scree {

/// 2^64 over the golden ratio.
constexpr uint64_t kGoldenMultiplier = 0x9E3779B97F4A7C15;

/// Arbitrary but repeatable bits, for breaking ties.
inline uint32_t hashPair(uint32_t a, uint32_t b) {
  uint64_t bits = ((uint64_t{a} << 32) + b + 1) * kGoldenMultiplier;
  bits ^= bits >> 32;
  return static_cast<uint32_t>((bits * kGoldenMultiplier) >> 32);
}

}  // namespace scree
