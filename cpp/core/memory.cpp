#include "core/memory.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <utility>

namespace scree {
namespace {

constexpr size_t kCacheLine = 64;  // bytes
AllocationGate allocationGate = nullptr;

}  // namespace

void setAllocationGate(AllocationGate gate) { allocationGate = gate; }

void* allocate(size_t bytes) {
  if (allocationGate != nullptr && !allocationGate(bytes)) return nullptr;
  return std::aligned_alloc(kCacheLine, (bytes + kCacheLine - 1) / kCacheLine * kCacheLine);
}

void release(void* block) { std::free(block); }

bool Storage::reserve(size_t count, size_t itemSize) {
  if (count <= capacity) return true;
  // Sizes stay clear of 32-bit overflow.
  const size_t maxItems = ((size_t{1} << 31U) - kCacheLine) / itemSize;
  if (count > maxItems) return false;
  const size_t newCapacity = std::clamp(capacity + capacity / 2, count, maxItems);
  void* const newItems = allocate(newCapacity * itemSize);
  if (newItems == nullptr) return false;
  if (capacity > 0) std::memcpy(newItems, items, capacity * itemSize);
  release(std::exchange(items, newItems));
  capacity = newCapacity;
  return true;
}

bool Storage::reserveScratch(size_t count, size_t itemSize) {
  if (count <= capacity) return true;
  release(std::exchange(*this, {}).items);
  return reserve(count + count / 4 + 64, itemSize);
}

}  // namespace scree
