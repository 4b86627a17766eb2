#include "core/pair_sort.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/sort.h"
#include "core/threads.h"

namespace scree {
namespace {

/// A bucket takes this many values of `a`.
constexpr uint32_t kBucketWidth = 2048;
/// Up to this many values of `a`, one thread is quicker with one bucket.
constexpr uint32_t kMaxBucketWidth = 16384;
/// In entries. Insertion sort is quickest while none has farther than this to go.
constexpr uint32_t kMaxInsertionRun = 24;
/// Keeps the counters of two ranges off one cache line.
constexpr uint32_t kCountersPerLine = 16;

void insertionSort(SortEntry* entries, uint32_t count) {
  for (uint32_t i = 1; i < count; ++i) {
    if (entries[i - 1].key() <= entries[i].key()) continue;
    const SortEntry entry = entries[i];
    uint32_t place = i;
    for (; place > 0 && entries[place - 1].key() > entry.key(); --place) entries[place] = entries[place - 1];
    entries[place] = entry;
  }
}

/// A counting sort by `a` leaves only each body's few entries to put in order. It overwrites `from`.
void sortBucket(std::span<SortEntry> from, SortEntry* to, uint32_t firstA, uint32_t width) {
  const auto count = static_cast<uint32_t>(from.size());
  uint32_t longest = 0;
  if (count <= kMaxInsertionRun) {
    std::ranges::copy(from, to);
  } else {
    std::array<uint32_t, kMaxBucketWidth> starts;  // Only the part in use is cleared.
    std::fill_n(starts.begin(), width, 0);
    for (const SortEntry& entry : from) ++starts[entry.a - firstA];
    uint32_t total = 0;
    for (uint32_t& start : std::span(starts.data(), width)) {
      longest = std::max(longest, start);
      total += std::exchange(start, total);
    }
    for (const SortEntry& entry : from) to[starts[entry.a - firstA]++] = entry;
  }
  if (longest <= kMaxInsertionRun) {
    insertionSort(to, count);
  } else {
    mergeSort<SortEntry>({to, count}, from.data(),
                         [](const SortEntry& p, const SortEntry& q) { return p.key() < q.key(); });
  }
}

}  // namespace

bool PairSorter::sortAll(std::span<SortEntry> entries, uint32_t endOfA) {
  const auto count = static_cast<uint32_t>(entries.size());
  const Blocks blocks(count);
  std::array<Range, Blocks::kMaxCount> ranges;  // Written before they are read.
  for (uint32_t block = 0; block < blocks.count(); ++block) ranges[block] = {blocks.begin(block), blocks.end(block)};
  return sortRanges(entries.data(), {ranges.data(), blocks.count()}, count, endOfA);
}

bool PairSorter::sortRanges(SortEntry* entries, std::span<const Range> ranges, uint32_t count, uint32_t endOfA) {
  if (count == 0) return true;
  if (!bucketed_.reserveScratch(count)) return false;
  const bool isShared = count > kBucketWidth && threadCount() > 1;
  if (!isShared && endOfA <= kMaxBucketWidth) {
    SortEntry* next = bucketed_.data();
    for (const auto [begin, end] : ranges) next = std::copy(entries + begin, entries + end, next);
    sortBucket({bucketed_.data(), count}, entries, 0, endOfA);
  } else {
    const uint32_t bucketCount = (endOfA + kBucketWidth - 1) / kBucketWidth;
    const uint32_t stride = (bucketCount + kCountersPerLine - 1) & ~(kCountersPerLine - 1);
    if (!places_.reserveScratch(ranges.size() * stride)) return false;
    distribute(entries, ranges, bucketCount, stride, isShared);
    const uint32_t* const ends = &places_[(ranges.size() - 1) * stride];
    forEachTask(bucketCount, isShared, [&](uint32_t bucket) {
      const uint32_t begin = bucket == 0 ? 0 : ends[bucket - 1];
      sortBucket({bucketed_.data() + begin, ends[bucket] - begin}, entries + begin, bucket * kBucketWidth,
                 kBucketWidth);
    });
  }
  return true;
}

// Afterwards, the places of the last range are the ends of the buckets.
void PairSorter::distribute(const SortEntry* entries, std::span<const Range> ranges, uint32_t bucketCount,
                            uint32_t stride, bool isShared) {
  const auto count = static_cast<uint32_t>(ranges.size());
  const auto entriesIn = [&](uint32_t i) { return std::span(entries + ranges[i].begin, entries + ranges[i].end); };
  const auto placesOf = [&](uint32_t i) { return places_.data() + size_t{i} * stride; };
  forEachTask(count, isShared, [&](uint32_t range) {
    uint32_t* const sizes = placesOf(range);
    std::fill_n(sizes, bucketCount, 0);
    for (const SortEntry& entry : entriesIn(range)) ++sizes[entry.a / kBucketWidth];
  });
  uint32_t total = 0;
  for (uint32_t bucket = 0; bucket < bucketCount; ++bucket) {
    for (uint32_t range = 0; range < count; ++range) total += std::exchange(placesOf(range)[bucket], total);
  }
  forEachTask(count, isShared, [&](uint32_t range) {
    uint32_t* const places = placesOf(range);
    SortEntry* const bucketed = bucketed_.data();
    for (const SortEntry& entry : entriesIn(range)) bucketed[places[entry.a / kBucketWidth]++] = entry;
  });
}

}  // namespace scree
