// Small in code, where std::sort costs several kilobytes for each type, and the same on every standard library.
#pragma once

#include <algorithm>
#include <functional>
#include <span>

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

}  // namespace scree
