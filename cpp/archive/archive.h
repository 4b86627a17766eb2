// The bytes of a snapshot, which docs/snapshots.md describes: tagged sections that hold lists of records. Each
// subsystem saves and loads its own. So that every snapshot keeps opening, the format only grows, in three ways: a new
// section, a new list at the end of a section, or a new field at the end of a record, for which 0 must mean "as
// before".
#pragma once

#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <span>

#include "core/callback.h"
#include "core/lanes.h"
#include "core/list.h"

namespace scree {

static_assert(std::endian::native == std::endian::little);

/// Four letters.
struct SectionTag {
  uint32_t letters = 0;

  consteval SectionTag(const char* name) {
    for (int i = 3; i >= 0; --i) letters = letters << 8U | static_cast<uint8_t>(name[i]);
  }
};

/// Begins a list of records.
struct ListHead {
  uint32_t count;
  /// Bytes, without whatever follows each record.
  uint32_t recordSize;
};

constexpr float kLargestFloat = std::numeric_limits<float>::max();

/// A reader takes no other numbers.
inline float finiteOrZero(float value) { return std::abs(value) <= kLargestFloat ? value : 0; }

inline std::array<float, 3> firstThree(Float4 v) { return {v[0], v[1], v[2]}; }
inline Float4 toLanes(const std::array<float, 3>& v) { return Float4{v[0], v[1], v[2], 0}; }

/// After running out of memory it writes nothing more.
class ArchiveWriter {
 public:
  explicit ArchiveWriter(List<std::byte>& bytes) : bytes_(bytes) {}

  /// Holds what `write` puts.
  void section(SectionTag tag, Callback<void()> write);

  template <class T>
  void put(const T& record) {
    static_assert(sizeof record % sizeof(uint32_t) == 0);
    if (makeRoom(sizeof record)) std::memcpy(bytes_.extend(sizeof record), &record, sizeof record);
  }

  /// Without a head.
  template <class T>
  void putAll(std::span<const T> records) {
    putBytes(std::as_bytes(records));
  }

  /// For `count` records, each of which may be followed by more.
  template <class T>
  void putHead(size_t count) {
    put(ListHead{static_cast<uint32_t>(count), sizeof(T)});
  }

  template <class T>
  void putList(std::span<const T> records) {
    putHead<T>(records.size());
    putAll(records);
  }

  /// A list of the records of type T that `write` puts.
  template <class T>
  void putEach(Callback<void()> write) {
    putCounted(sizeof(T), write);
  }

  /// A list of one, so that it too can grow.
  template <class T>
  void putOne(const T& record) {
    putList<T>({&record, 1});
  }

  void fail() { hasRoom_ = false; }
  [[nodiscard]] bool hasRoom() const { return hasRoom_; }

 private:
  bool makeRoom(size_t size) { return hasRoom_ = hasRoom_ && bytes_.makeRoom(size); }
  void putBytes(std::span<const std::byte> bytes);
  void putCounted(uint32_t recordSize, Callback<void()> write);

  List<std::byte>& bytes_;
  bool hasRoom_ = true;
};

/// Trusts nothing. After the first fault it gives zeros and empty lists, so a caller need only check before it uses a
/// value as an index.
class ArchiveReader {
 public:
  enum class Verdict : uint8_t { good, impossible, newer, outOfMemory };

  /// Outside a section, it reads these from the front.
  explicit ArchiveReader(std::span<const std::byte> bytes) : all_(bytes), rest_(bytes) {}

  /// Runs `read` on the section, which is empty if it is missing.
  void section(SectionTag tag, Callback<void()> read);
  /// After all sections that are known.
  [[nodiscard]] Verdict verdict() const;

  template <class T>
  T take() {
    T record{};
    if (const std::byte* const from = takeBytes(sizeof record)) std::memcpy(&record, from, sizeof record);
    return record;
  }

  /// Of a list of records of type T. There are bytes for all of them, so no count can ask for much memory.
  template <class T>
  ListHead takeHead() {
    return takeHead(sizeof(T));
  }

  /// The next record of that list. The fields that an older writer lacked are 0.
  template <class T>
  T take(const ListHead& head) {
    if (head.recordSize == sizeof(T)) return take<T>();
    T record{};
    if (const std::byte* const from = takeBytes(head.recordSize))
      std::memcpy(static_cast<void*>(&record), from, head.recordSize);
    return record;
  }

  /// Visits the records of a list, until there is a fault.
  template <class T, class Visit>
  void takeEach(const ListHead& head, Visit visit) {
    for (uint32_t i = 0; i < head.count && isWell_; ++i) visit(take<T>(head));
  }
  template <class T, class Visit>
  void takeEach(Visit visit) {
    takeEach<T>(takeHead<T>(), visit);
  }

  template <class T>
  T takeOne() {
    const ListHead head = takeHead<T>();
    return require(head.count <= 1) && head.count == 1 ? take<T>(head) : T{};
  }

  /// Appends `count` plain numbers, which have no head.
  template <class T>
  void takeInto(List<T>& list, uint32_t count) {
    const std::byte* const from = takeBytes(uint64_t{count} * sizeof(T));
    if (from != nullptr && count > 0 && requireRoom(list.makeRoom(count)))
      std::memcpy(static_cast<void*>(list.extend(count)), from, count * sizeof(T));
  }

  /// Null if there are not so many.
  const std::byte* takeBytes(uint64_t count) {
    if (!require(count <= rest_.size())) return nullptr;
    return std::exchange(rest_, rest_.subspan(static_cast<size_t>(count))).data();
  }

  // These return whether all is still well.
  bool require(bool holds) { return isWell_ = isWell_ && holds; }
  bool requireRoom(bool hadRoom) {
    ranOut_ = ranOut_ || (isWell_ && !hadRoom);
    return require(hadRoom);
  }
  /// Otherwise the writer was newer than this reader.
  bool requireKnown(bool isKnown) {
    isNewer_ = isNewer_ || (isWell_ && !isKnown);
    return require(isKnown);
  }
  bool requireWithin(std::span<const float> values, float limit = kLargestFloat) {
#pragma GCC unroll 8
    for (const float value : values) isWell_ &= std::abs(value) <= limit;
    return isWell_;
  }

  [[nodiscard]] bool isWell() const { return isWell_; }
  [[nodiscard]] bool isAtEnd() const { return rest_.empty(); }
  [[nodiscard]] bool ranOut() const { return ranOut_; }

 private:
  ListHead takeHead(uint32_t knownSize);

  std::span<const std::byte> all_;
  std::span<const std::byte> rest_;
  /// Of the sections that have been asked for.
  size_t knownBytes_ = 0;
  bool isFramed_ = true;
  bool isWell_ = true;
  bool ranOut_ = false;
  bool isNewer_ = false;
};

}  // namespace scree
