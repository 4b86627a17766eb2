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
/// Up to this many, one thread is quicker with one bucket.
constexpr uint32_t kWidestBucket = 16384;
/// Insertion is quickest while no contact has farther than this to go.
constexpr uint32_t kLongestInsertion = 24;
/// Keeps the counters of two stretches off one cache line.
constexpr uint32_t kCountersPerLine = 16;

void insertionSort(Contact* contacts, uint32_t count) {
  for (uint32_t i = 1; i < count; ++i) {
    if (contacts[i - 1].key() <= contacts[i].key()) continue;
    const Contact contact = contacts[i];
    uint32_t place = i;
    for (; place > 0 && contacts[place - 1].key() > contact.key(); --place) contacts[place] = contacts[place - 1];
    contacts[place] = contact;
  }
}

/// A counting sort by `a` leaves only each body's few contacts to put in order. It overwrites `from`.
void sortBucket(std::span<Contact> from, Contact* to, uint32_t firstA, uint32_t width) {
  const auto count = static_cast<uint32_t>(from.size());
  uint32_t longest = 0;
  if (count <= kLongestInsertion) {
    std::ranges::copy(from, to);
  } else {
    std::array<uint32_t, kWidestBucket> starts;  // Only the part in use is cleared.
    std::fill_n(starts.begin(), width, 0);
    for (const Contact& contact : from) ++starts[contact.a - firstA];
    uint32_t total = 0;
    for (uint32_t& start : std::span(starts.data(), width)) {
      longest = std::max(longest, start);
      total += std::exchange(start, total);
    }
    for (const Contact& contact : from) to[starts[contact.a - firstA]++] = contact;
  }
  if (longest <= kLongestInsertion) {
    insertionSort(to, count);
  } else {
    mergeSort<Contact>({to, count}, from.data(), [](const Contact& p, const Contact& q) { return p.key() < q.key(); });
  }
}

}  // namespace

bool ContactSorter::sort(List<Contact>& contacts, uint32_t endOfA) {
  const Blocks blocks(contacts.size());
  std::array<Stretch, Blocks::kMost> stretches;  // Written before they are read.
  for (uint32_t block = 0; block < blocks.count(); ++block) stretches[block] = {blocks.begin(block), blocks.end(block)};
  return sort(contacts, {stretches.data(), blocks.count()}, endOfA);
}

bool ContactSorter::sort(List<Contact>& contacts, std::span<const Stretch> stretches, uint32_t endOfA) {
  uint32_t count = 0;
  for (const Stretch& stretch : stretches) count += stretch.end - stretch.begin;
  if (count == 0) {
    contacts.clear();
    return true;
  }
  if (!dealt_.reserveScratch(count)) return false;
  const bool isShared = count > kBucketWidth && threadCount() > 1;
  if (!isShared && endOfA <= kWidestBucket) {
    Contact* next = dealt_.data();
    for (const auto [begin, end] : stretches) next = std::copy(contacts.begin() + begin, contacts.begin() + end, next);
    sortBucket({dealt_.data(), count}, contacts.begin(), 0, endOfA);
  } else {
    const uint32_t bucketCount = (endOfA + kBucketWidth - 1) / kBucketWidth;
    const uint32_t stride = (bucketCount + kCountersPerLine - 1) & ~(kCountersPerLine - 1);
    if (!places_.reserveScratch(stretches.size() * stride)) return false;
    deal(contacts.begin(), stretches, bucketCount, stride, isShared);
    const uint32_t* const ends = &places_[(stretches.size() - 1) * stride];
    forEachTask(bucketCount, isShared, [&](uint32_t bucket) {
      const uint32_t begin = bucket == 0 ? 0 : ends[bucket - 1];
      sortBucket({dealt_.data() + begin, ends[bucket] - begin}, contacts.begin() + begin, bucket * kBucketWidth,
                 kBucketWidth);
    });
  }
  contacts.truncate(count);
  return true;
}

// Afterwards, the places of the last stretch are the ends of the buckets.
void ContactSorter::deal(const Contact* contacts, std::span<const Stretch> stretches, uint32_t bucketCount,
                         uint32_t stride, bool isShared) {
  const auto count = static_cast<uint32_t>(stretches.size());
  const auto contactsIn = [&](uint32_t i) {
    return std::span(contacts + stretches[i].begin, contacts + stretches[i].end);
  };
  const auto placesOf = [&](uint32_t i) { return places_.data() + size_t{i} * stride; };
  forEachTask(count, isShared, [&](uint32_t stretch) {
    uint32_t* const sizes = placesOf(stretch);
    std::fill_n(sizes, bucketCount, 0);
    for (const Contact& contact : contactsIn(stretch)) ++sizes[contact.a / kBucketWidth];
  });
  uint32_t total = 0;
  for (uint32_t bucket = 0; bucket < bucketCount; ++bucket) {
    for (uint32_t stretch = 0; stretch < count; ++stretch) total += std::exchange(placesOf(stretch)[bucket], total);
  }
  forEachTask(count, isShared, [&](uint32_t stretch) {
    uint32_t* const places = placesOf(stretch);
    Contact* const dealt = dealt_.data();
    for (const Contact& contact : contactsIn(stretch)) dealt[places[contact.a / kBucketWidth]++] = contact;
  });
}

}  // namespace scree
