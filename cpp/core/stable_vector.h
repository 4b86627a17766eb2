#pragma once

#include <memory>

#include "core/list.h"

namespace scree {

/// A growing number of objects that own memory, and so cannot live in a Buffer. They never move.
template <class T>
class StableVector {
 public:
  StableVector() = default;
  StableVector(const StableVector&) = delete;
  StableVector(StableVector&&) = delete;
  StableVector& operator=(const StableVector&) = delete;
  StableVector& operator=(StableVector&&) = delete;
  ~StableVector() { clear(); }

  void clear() {
    for (T* member : members_) {
      member->~T();
      release(member);
    }
    members_.clear();
  }

  /// Grows to at least `size`.
  [[nodiscard]] bool cover(uint32_t size) {
    while (members_.size() < size) {
      T* const room = members_.makeRoom(1) ? static_cast<T*>(allocate(sizeof(T))) : nullptr;
      if (room == nullptr) return false;
      members_.add(std::construct_at(room));
    }
    return true;
  }

  T& operator[](uint32_t i) { return *members_[i]; }
  const T& operator[](uint32_t i) const { return *members_[i]; }

 private:
  List<T*> members_;
};

}  // namespace scree
