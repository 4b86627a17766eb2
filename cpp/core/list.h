#pragma once

#include <cstdint>
#include <span>

#include "core/buffer.h"

namespace scree {

/// A Buffer with a count.
template <class T>
class List {
 public:
  /// Makes room for `extra` more, and for a count that wavers from step to step. Keeps the contents.
  [[nodiscard]] bool makeRoom(size_t extra) {
    const size_t needed = size_ + extra;
    return needed <= items_.capacity() || items_.reserve(needed + needed / 4 + 64);
  }

  /// Needs makeRoom().
  void add(const T& item) { items_[size_++] = item; }
  /// Needs makeRoom(). Adds `count` items for the caller to fill.
  T* extend(uint32_t count) { return items_.data() + std::exchange(size_, size_ + count); }

  [[nodiscard]] bool push(const T& item) {
    if (!makeRoom(1)) return false;
    add(item);
    return true;
  }

  [[nodiscard]] bool append(std::span<const T> more) {
    if (!makeRoom(more.size())) return false;
    std::ranges::copy(more, extend(static_cast<uint32_t>(more.size())));
    return true;
  }

  /// Grows to at least `size`, with copies of `filler`.
  [[nodiscard]] bool cover(uint32_t size, const T& filler) {
    if (size <= size_) return true;
    const uint32_t extra = size - size_;
    if (!makeRoom(extra)) return false;
    std::fill_n(extend(extra), extra, filler);
    return true;
  }

  void truncate(size_t size) { size_ = static_cast<uint32_t>(size); }
  void clear() { size_ = 0; }

  void swap(List& other) noexcept {
    items_.swap(other.items_);
    std::swap(size_, other.size_);
  }

  [[nodiscard]] uint32_t size() const { return size_; }
  [[nodiscard]] size_t capacity() const { return items_.capacity(); }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] T* begin() { return items_.data(); }
  [[nodiscard]] T* end() { return begin() + size_; }
  [[nodiscard]] const T* begin() const { return items_.data(); }
  [[nodiscard]] const T* end() const { return begin() + size_; }
  [[nodiscard]] T& back() { return items_[size_ - 1]; }
  T& operator[](size_t i) { return items_[i]; }
  const T& operator[](size_t i) const { return items_[i]; }

 private:
  Buffer<T> items_;
  uint32_t size_ = 0;
};

}  // namespace scree
