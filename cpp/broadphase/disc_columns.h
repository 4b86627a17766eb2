#pragma once

#include <cstdint>
#include <span>

#include "core/buffer.h"
#include "geometry/circle.h"

namespace scree {

/// Discs copied into one array per field, so that any run of them loads straight into lanes.
struct DiscColumns {
  Buffer<float> x;
  Buffer<float> y;
  Buffer<float> radius;
  /// Each disc's index in the source.
  Buffer<uint32_t> item;

  /// A scan loads four lanes from as far as one past the end.
  static constexpr uint32_t kPadding = 2 * kLanes;

  [[nodiscard]] bool reserve(uint32_t count) {
    const uint32_t padded = count + kPadding;
    return x.reserve(padded) && y.reserve(padded) && radius.reserve(padded) && item.reserve(padded);
  }

  /// Copies the discs in the order that `item` already holds.
  void fill(std::span<const Disc> discs);
};

}  // namespace scree
