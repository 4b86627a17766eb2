#pragma once

#include <span>

#include "core/list.h"
#include "collision/contact.h"

namespace scree {

/// Sorts by key, stably, on the pool. It deals the contacts into buckets by `a`, and sorts each bucket in the cache.
/// Whatever else has a key of two numbers is sorted as a Contact too, so that there is one copy of this code.
class ContactSorter {
 public:
  struct Stretch {
    uint32_t begin;
    uint32_t end;
  };

  /// Every `a` is below `endOfA`.
  [[nodiscard]] bool sort(List<Contact>& contacts, uint32_t endOfA);
  /// The same, and keeps only what lies in the stretches.
  [[nodiscard]] bool sort(List<Contact>& contacts, std::span<const Stretch> stretches, uint32_t endOfA);

  /// Scratch for as many as it last sorted.
  [[nodiscard]] Contact* room() { return dealt_.data(); }

 private:
  void deal(const Contact* contacts, std::span<const Stretch> stretches, uint32_t bucketCount, uint32_t stride,
            bool isShared);

  Buffer<Contact> dealt_;
  /// Per stretch and bucket: first how many contacts it has, and then where the next one goes.
  Buffer<uint32_t> places_;
};

}  // namespace scree
