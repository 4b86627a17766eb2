#pragma once

#include <cstddef>
#include <cstdint>

namespace scree {

/// One number for each item, or a single one for all.
struct Column {
  const double* values = nullptr;
  uint32_t stride = 1;

  double operator[](uint32_t i) const { return values[static_cast<size_t>(i) * stride]; }
  /// The index to report in a Status: -1 if one number serves all.
  [[nodiscard]] int32_t entryOf(uint32_t i) const { return stride == 0 ? -1 : static_cast<int32_t>(i); }
};

}  // namespace scree
