// Small in code, where std::sort costs several kilobytes for each type, and the same on every standard library.
#pragma once

#include <algorithm>
#include <functional>
#include <span>

#include "core/lanes.h"
#include "core/list.h"

namespace scree {

/// In place, and not stable: items that are equal by `isLess` must be interchangeable.
template <class T, class IsLess = std::less<>>
void heapSort(std::span<T> items, IsLess isLess = {}) {
  std::make_heap(items.begin(), items.end(), isLess);
  std::sort_heap(items.begin(), items.end(), isLess);
}

/// Stable, and quick on sorted runs. `scratch` has room for half of the items.
template <class T, class IsLess>
void mergeSort(std::span<T> items, T* scratch, IsLess isLess) {
  const size_t half = items.size() / 2;
  if (half == 0) return;
  mergeSort(items.first(half), scratch, isLess);
  mergeSort(items.subspan(half), scratch, isLess);
  if (!isLess(items[half], items[half - 1])) return;
  const T* left = scratch;
  const T* const leftEnd = std::copy_n(items.data(), half, scratch);
  const T* right = &items[half];
  const T* const rightEnd = items.data() + items.size();
  for (T* out = items.data(); left != leftEnd; ++out)
    *out = right != rightEnd && isLess(*right, *left) ? *right++ : *left++;
}

/// Both are sorted by key(), and `more` is short.
template <class T>
[[nodiscard]] bool mergeInto(List<T>& list, std::span<const T> more) {
  constexpr ptrdiff_t kStride = sizeof(T) == sizeof(Float4) ? 8 : 1;
  if (!list.makeRoom(more.size())) return false;
  T* end = list.end();
  list.extend(static_cast<uint32_t>(more.size()));
  for (size_t left = more.size(); left > 0; --left) {
    const T& next = more[left - 1];
    const auto key = next.key();
    // In strides first, as far as they go.
    for (; end - list.begin() >= kStride && key < end[-kStride].key(); end -= kStride) {
#pragma GCC unroll 8
      for (ptrdiff_t back = 1; back <= kStride; ++back) copyRows((end + left)[-back], end[-back]);
    }
    for (; end != list.begin() && key < end[-1].key(); --end) copyRows(end[left - 1], end[-1]);
    copyRows(end[left - 1], next);
  }
  return true;
}

}  // namespace scree
