#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstring>
#include <type_traits>
#include <utility>

#include "core/memory.h"

namespace scree {

/// Uninitialised storage that only grows. Its owner keeps the count. A failed allocation is a return value.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  Buffer(const Buffer&) = delete;
  Buffer(Buffer&&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  Buffer& operator=(Buffer&&) = delete;
  ~Buffer() { release(block_.items); }

  /// Keeps the contents, also when it fails.
  [[nodiscard]] bool reserve(size_t count) { return block_.reserve(count, itemSize()); }

  /// For storage that is filled anew each time: the contents are lost. It takes a quarter more than asked, so
  /// that a count that wavers from step to step stops allocating.
  [[nodiscard]] bool reserveScratch(size_t count) { return block_.reserveScratch(count, itemSize()); }

  void clear() { release(std::exchange(block_, {}).items); }
  void swap(Buffer& other) noexcept { std::swap(block_, other.block_); }

  [[nodiscard]] size_t capacity() const { return block_.capacity; }
  [[nodiscard]] T* data() { return static_cast<T*>(block_.items); }
  [[nodiscard]] const T* data() const { return static_cast<const T*>(block_.items); }

  T& operator[](size_t i) {
    assert(i < capacity());
    return data()[i];
  }

  const T& operator[](size_t i) const {
    assert(i < capacity());
    return data()[i];
  }

 private:
  static constexpr size_t itemSize() { return sizeof(T); }  // NOLINT(bugprone-sizeof-expression): T may be a pointer

  Storage block_;
};

}  // namespace scree
