#include "broadphase/shared_search.h"

#include "core/threads.h"

namespace scree {
namespace {

constexpr uint32_t kProbesPerBlock = 2048;
constexpr uint32_t kMinPairsPerBlock = 256;
/// The blocks together may grow by this many times the list's limit. More means a pair overflow, not worth the memory.
constexpr uint32_t kMaxGrowth = 2;

/// Adds nothing unless it finds all. A full list, or no memory, is left for the plain search to deal with.
bool searchOnPool(uint32_t begin, uint32_t end, PairList& list, ProbeSearch search) {
  const Blocks blocks(end - begin, kProbesPerBlock);
  if (blocks.count() < 2 || list.quota != 0 || list.isFull() || !list.blockLists.cover(blocks.count())) return false;
  AtomicCounter grown;
  const bool hadRoom = everyTask(blocks.count(), true, [&](uint32_t block) {
    PairList& own = list.blockLists[block];
    own.margin = list.margin;
    for (uint32_t room = std::max(own.room(), kMinPairsPerBlock); own.setLimit(room); room *= 2) {
      own.count = own.peak = 0;
      own.tests = 0;
      search(begin + blocks.begin(block), begin + blocks.end(block), own);
      if (!own.isFull()) return true;
      if (grown.add(room) > kMaxGrowth * list.limit) break;
    }
    return false;
  });
  if (!hadRoom) {
    list.blockLists.clear();
    return false;
  }

  uint64_t total = list.count;
  for (uint32_t block = 0; block < blocks.count(); ++block)
    total += std::max(list.blockLists[block].count, list.blockLists[block].peak);
  if (total >= list.limit) return false;
  for (uint32_t block = 0; block < blocks.count(); ++block) {
    const PairList& own = list.blockLists[block];
    std::copy_n(own.first.data(), own.count, &list.first[list.count]);
    std::copy_n(own.second.data(), own.count, &list.second[list.count]);
    list.count += own.count;
    list.tests += own.tests;
  }
  return true;
}

}  // namespace

void shareSearch(uint32_t begin, uint32_t end, PairList& list, ProbeSearch search) {
  if (threadCount() == 1 || !searchOnPool(begin, end, list, search)) search(begin, end, list);
}

}  // namespace scree
