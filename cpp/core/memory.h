#pragma once

#include <cstddef>

namespace scree {

/// Called before each allocation, on any thread; false makes it fail. A host can count or cap memory with it.
using AllocationGate = bool (*)(size_t bytes);
void setAllocationGate(AllocationGate gate);

/// Aligned to a cache line; null on failure.
void* allocate(size_t bytes);
void release(void* block);

/// WebAssembly has no prefetch. But in a short loop of these loads, many cache misses are under way at once.
inline void fetchIntoCache(const void* address) { static_cast<void>(*static_cast<const volatile char*>(address)); }

/// What a Buffer holds, without its type: so one copy of the code serves all.
struct Storage {
  void* items = nullptr;
  size_t capacity = 0;

  [[nodiscard]] bool reserve(size_t count, size_t itemSize);
  [[nodiscard]] bool reserveScratch(size_t count, size_t itemSize);
};

}  // namespace scree
