#include "dynamics/contact_sort.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/sort.h"
#include "core/threads.h"

namespace scree {
namespace {

/// A bucket takes this many values of `a`.
constexpr uint32_t kBucketWidth = 2048;
/// Insertion is quickest while no contact has farther than this to go.
constexpr uint32_t kLongestInsertion = 24;
/// Keeps the counters of two pieces off one cache line.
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
void sortBucket(std::span<Contact> from, Contact* to, uint32_t width) {
  const auto count = static_cast<uint32_t>(from.size());
  uint32_t longest = 0;
  if (count <= kLongestInsertion) {
    std::ranges::copy(from, to);
  } else {
    std::array<uint32_t, kBucketWidth> starts;  // Only the part in use is cleared.
    std::fill_n(starts.begin(), width, 0);
    for (const Contact& contact : from) ++starts[contact.a % kBucketWidth];
    uint32_t total = 0;
    for (uint32_t& start : std::span(starts.data(), width)) {
      longest = std::max(longest, start);
      total += std::exchange(start, total);
    }
    for (const Contact& contact : from) to[starts[contact.a % kBucketWidth]++] = contact;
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
  std::array<Piece, Blocks::kMost> pieces;  // Written before they are read.
  for (uint32_t block = 0; block < blocks.count(); ++block) pieces[block] = {blocks.begin(block), blocks.end(block)};
  return sort(contacts, {pieces.data(), blocks.count()}, endOfA);
}

bool ContactSorter::sort(List<Contact>& contacts, std::span<const Piece> pieces, uint32_t endOfA) {
  uint32_t count = 0;
  for (const Piece& piece : pieces) count += piece.end - piece.begin;
  if (count == 0) {
    contacts.clear();
    return true;
  }
  const auto pieceCount = static_cast<uint32_t>(pieces.size());
  const uint32_t bucketCount = (endOfA + kBucketWidth - 1) / kBucketWidth;
  const uint32_t stride = (bucketCount + kCountersPerLine - 1) & ~(kCountersPerLine - 1);
  if (!dealt_.reserveScratch(count) || !places_.reserveScratch(size_t{pieceCount} * stride)) return false;

  const bool isShared = count > kBucketWidth;
  const auto contactsIn = [&](uint32_t piece) {
    return std::span(contacts.begin() + pieces[piece].begin, contacts.begin() + pieces[piece].end);
  };
  const auto placesOf = [&](uint32_t piece) { return places_.data() + size_t{piece} * stride; };
  forEachTask(pieceCount, isShared, [&](uint32_t piece) {
    uint32_t* const sizes = placesOf(piece);
    std::fill_n(sizes, bucketCount, 0);
    for (const Contact& contact : contactsIn(piece)) ++sizes[contact.a / kBucketWidth];
  });
  uint32_t total = 0;
  for (uint32_t bucket = 0; bucket < bucketCount; ++bucket) {
    for (uint32_t piece = 0; piece < pieceCount; ++piece) total += std::exchange(placesOf(piece)[bucket], total);
  }
  forEachTask(pieceCount, isShared, [&](uint32_t piece) {
    uint32_t* const places = placesOf(piece);
    Contact* const dealt = dealt_.data();
    for (const Contact& contact : contactsIn(piece)) dealt[places[contact.a / kBucketWidth]++] = contact;
  });

  const uint32_t* const bucketEnds = placesOf(pieceCount - 1);
  forEachTask(bucketCount, isShared, [&](uint32_t bucket) {
    const uint32_t begin = bucket == 0 ? 0 : bucketEnds[bucket - 1];
    sortBucket({dealt_.data() + begin, bucketEnds[bucket] - begin}, contacts.begin() + begin,
               std::min(endOfA, kBucketWidth));
  });
  contacts.truncate(count);
  return true;
}

}  // namespace scree
