#pragma once

#include <span>

#include "core/list.h"
#include "dynamics/contact.h"

namespace scree {

/// Sorts by key, stably, on the pool. It deals the contacts into buckets by `a`, and sorts each bucket in the cache.
class ContactSorter {
 public:
  /// A stretch of a list.
  struct Piece {
    uint32_t begin;
    uint32_t end;
  };

  /// Every `a` is below `endOfA`.
  [[nodiscard]] bool sort(List<Contact>& contacts, uint32_t endOfA);
  /// The same, and keeps only what lies in the pieces.
  [[nodiscard]] bool sort(List<Contact>& contacts, std::span<const Piece> pieces, uint32_t endOfA);

  /// Scratch for as many as it last sorted.
  [[nodiscard]] Contact* room() { return dealt_.data(); }

 private:
  Buffer<Contact> dealt_;
  /// Per piece and bucket: first how many contacts it has, and then where the next one goes.
  Buffer<uint32_t> places_;
};

}  // namespace scree
