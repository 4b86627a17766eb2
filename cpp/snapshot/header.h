#pragma once

#include <array>
#include <cstring>
#include <span>

#include "core/lanes.h"

namespace scree {

/// The same in every format.
struct SnapshotHeader {
  static constexpr std::array<char, 4> kMagic{'s', 'c', 'r', '2'};
  static constexpr uint32_t kVersion = 2;

  std::array<char, 4> magic;
  uint32_t version;
  /// Of the whole snapshot.
  uint32_t length;
  /// Over the 32-bit words after the header: their sum, and the sum of those running sums, modulo 2^32.
  std::array<uint32_t, 2> checksum;
};

/// See SnapshotHeader. The length is a multiple of 4.
inline std::array<uint32_t, 2> checksumOf(std::span<const std::byte> bytes) {
  // First in lanes. Of n words, word i counts n - i times: 4 times its count in its lane, less the lane's number.
  Uint4 sums{};
  Uint4 sumsOfSums{};
  size_t at = 0;
  for (; at + sizeof(Uint4) <= bytes.size(); at += sizeof(Uint4)) {
    Uint4 words;
    std::memcpy(&words, bytes.data() + at, sizeof words);
    sumsOfSums += sums += words;
  }
  const auto total = [](Uint4 v) { return v[0] + v[1] + v[2] + v[3]; };
  uint32_t sum = total(sums);
  uint32_t sumOfSums = total(sumsOfSums * kLanes - sums * Uint4{0, 1, 2, 3});
  for (; at < bytes.size(); at += sizeof(uint32_t)) {
    uint32_t word = 0;
    std::memcpy(&word, bytes.data() + at, sizeof word);
    sumOfSums += sum += word;
  }
  return {sum, sumOfSums};
}

}  // namespace scree
