// A record (a body, a shape, a link, a world's options) is declared once, as a macro with a row for each field:
//
//   X(number, member, "public name", type, default, range)
//
// From the rows come the struct, the decoding and checking of a call, the fields of a snapshot, and through
// scripts/records.ts the TypeScript that reads a caller's options.
//
// - Snapshots hold the numbers, so a number never changes its meaning. A new row takes the next, and may stand
// anywhere.
// - A type is double, Nullable, bool, an unsigned integer, or an enumeration of one byte with the range oneOf(...).
// - Names such as "gravity.x" make one option of several rows. A row with no name is not an option.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <type_traits>

#include "schema/range.h"

namespace scree {

using Nullable = std::optional<double>;

constexpr std::nullopt_t kNone = std::nullopt;
/// The default of a field that a caller must give.
constexpr int kRequired = 0;

/// One field that a caller has given. Both are doubles, as they cross the boundary.
struct FieldValue {
  double number;
  double value;
};

/// For a new record or an existing one. What is absent keeps its default or its present value.
using Changes = std::span<const FieldValue>;

std::optional<double> givenIn(Changes changes, uint32_t number);

/// A row of a table.
struct Field {
  enum class Storage : uint8_t { real, nullable, byte, word, id };

  uint32_t number;
  const char* name;
  uint16_t offset;
  Storage storage;
  double byDefault;
  Range range;

  template <class T>
  static constexpr Storage storageOf() {
    if (std::is_same_v<T, double>) return Storage::real;
    if (std::is_same_v<T, Nullable>) return Storage::nullable;
    if (sizeof(T) == 1) return Storage::byte;
    return sizeof(T) == sizeof(uint32_t) ? Storage::word : Storage::id;
  }

  /// The value has been checked.
  void store(double value, void* record) const;
};

/// By number.
using Table = std::span<const Field>;

template <class T>
constexpr double asNumber(const T& value) {
  if constexpr (std::is_same_v<T, Nullable>) {
    return value.value_or(kNull);
  } else if constexpr (std::is_enum_v<T>) {
    return static_cast<int>(value);
  } else {
    return static_cast<double>(value);
  }
}

/// Checks each change and stores it. After a fault the record is half done.
Status applyFields(Table table, Changes changes, void* record);

#define SCREE_DECLARE_MEMBER(number, member, name, Type, byDefault, range) Type member = static_cast<Type>(byDefault);
#define SCREE_DECLARE_NUMBER(number, member, name, Type, byDefault, range) member = (number),
#define SCREE_DECLARE_ROW(number, member, name, Type, byDefault, range) \
  rows[number] = {number,                                               \
                  name,                                                 \
                  offsetof(Record, member),                             \
                  Field::storageOf<Type>(),                             \
                  asNumber(static_cast<Type>(byDefault)),               \
                  range};
#define SCREE_DECLARE_VALUE(number, member, name, Type, byDefault, range) values[number] = asNumber(record.member);
#define SCREE_DECLARE_ONE(...) 0,

/// Declares the struct `Name##Def`, the numbers of its fields as `Name##Field::member`, its Table `k##Name##Table`, and
/// `writeValues()`, which gives the fields as doubles, by number.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types
#define SCREE_RECORD(Name, ROWS)                                          \
  struct Name##Def {                                                      \
    ROWS(SCREE_DECLARE_MEMBER)                                            \
    bool operator==(const Name##Def&) const = default;                    \
  };                                                                      \
  struct Name##Field {                                                    \
    enum : uint8_t { ROWS(SCREE_DECLARE_NUMBER) };                        \
  };                                                                      \
  inline constexpr auto k##Name##Table = [] {                             \
    using Record = Name##Def;                                             \
    std::array<Field, std::array{ROWS(SCREE_DECLARE_ONE)}.size()> rows{}; \
    ROWS(SCREE_DECLARE_ROW)                                               \
    return rows;                                                          \
  }();                                                                    \
  static_assert(k##Name##Table.size() <= kMaxFields);                     \
  inline void writeValues(const Name##Def& record, double* values) { ROWS(SCREE_DECLARE_VALUE) }
// NOLINTEND(bugprone-macro-parentheses)

/// Of one record. It only sizes scratch arrays, and is no part of any format.
constexpr uint32_t kMaxFields = 64;

}  // namespace scree
