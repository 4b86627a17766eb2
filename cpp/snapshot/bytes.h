#pragma once

#include <cmath>
#include <span>

#include "core/lanes.h"
#include "core/list.h"
#include "snapshot/format.h"

namespace scree {

/// After running out of memory it writes nothing more.
class ByteWriter {
 public:
  explicit ByteWriter(List<std::byte>& bytes) : bytes_(bytes) {}

  template <class T>
  void put(const T& record) {
    if (makeRoom(sizeof record)) std::memcpy(bytes_.extend(sizeof record), &record, sizeof record);
  }

  template <class T>
  void putAll(std::span<const T> records) {
    const auto size = static_cast<uint32_t>(records.size_bytes());
    if (size > 0 && makeRoom(size)) std::memcpy(bytes_.extend(size), records.data(), size);
  }

  /// Puts a count, and then the records of type T that `write` puts.
  template <class T, class Write>
  void putList(Write write) {
    const uint32_t start = bytes_.size();
    put(uint32_t{});
    write();
    const auto count = static_cast<uint32_t>((bytes_.size() - start - sizeof(uint32_t)) / sizeof(T));
    if (hasRoom_) std::memcpy(&bytes_[start], &count, sizeof count);
  }

  void fail() { hasRoom_ = false; }
  [[nodiscard]] bool hasRoom() const { return hasRoom_; }

 private:
  bool makeRoom(size_t size) { return hasRoom_ = hasRoom_ && bytes_.makeRoom(size); }

  List<std::byte>& bytes_;
  bool hasRoom_ = true;
};

/// Trusts nothing. After the first fault it gives zeros and empty lists, so a caller need only check before it uses a
/// value as an index.
class ByteReader {
 public:
  explicit ByteReader(std::span<const std::byte> bytes) : rest_(bytes) {}

  template <class T>
  T take() {
    T record{};
    takeAll(&record, 1);
    return record;
  }

  template <class T>
  void takeAll(T* records, size_t count) {
    if (!require(count <= rest_.size() / sizeof(T)) || count == 0) return;
    std::memcpy(records, rest_.data(), count * sizeof(T));
    rest_ = rest_.subspan(count * sizeof(T));
  }

  /// Of records of at least this type, for all of which there must be bytes: so no count can ask for much memory.
  template <class T>
  uint32_t takeCount() {
    return checkCount<T>(take<uint32_t>());
  }
  template <class T>
  uint32_t checkCount(uint32_t count) {
    return require(count <= rest_.size() / sizeof(T)) ? count : 0;
  }

  /// These return whether all is still well.
  bool require(bool holds) { return isWell_ = isWell_ && holds; }
  bool requireRoom(bool hadRoom) {
    ranOut_ = ranOut_ || (isWell_ && !hadRoom);
    return require(hadRoom);
  }
  bool requireWithin(std::span<const float> values, float limit) {
#pragma GCC unroll 8
    for (const float value : values) isWell_ &= std::abs(value) <= limit;
    return isWell_;
  }

  [[nodiscard]] bool isWell() const { return isWell_; }
  [[nodiscard]] bool ranOut() const { return ranOut_; }
  [[nodiscard]] bool isAtEnd() const { return rest_.empty(); }

 private:
  std::span<const std::byte> rest_;
  bool isWell_ = true;
  bool ranOut_ = false;
};

/// See format::Header. The length is a multiple of 4.
inline std::array<uint32_t, 2> checksumOf(std::span<const std::byte> bytes) {
  // First in lanes. Of n words, word i counts n - i times: 4 times its count in its lane, less the lane's number.
  Uint4 sums{};
  Uint4 sumsOfSums{};
  size_t at = 0;
  for (; at + sizeof(Uint4) <= bytes.size(); at += sizeof(Uint4)) {
    Uint4 words;
    std::memcpy(&words, bytes.data() + at, sizeof words);
    sumsOfSums += sums += words;
  }
  const auto total = [](Uint4 v) { return v[0] + v[1] + v[2] + v[3]; };
  uint32_t sum = total(sums);
  uint32_t sumOfSums = total(sumsOfSums * kLanes - sums * Uint4{0, 1, 2, 3});
  for (; at < bytes.size(); at += sizeof(uint32_t)) {
    uint32_t word = 0;
    std::memcpy(&word, bytes.data() + at, sizeof word);
    sumOfSums += sum += word;
  }
  return {sum, sumOfSums};
}

}  // namespace scree
