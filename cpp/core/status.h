#pragma once

#include <cstdint>
#include <initializer_list>

namespace scree {

enum class Fault : uint8_t { none, invalidArgument, staleId, limit, badSnapshot, outOfMemory };

/// The outcome of a call. After a fault nothing has changed.
struct [[nodiscard]] Status {
  Fault fault = Fault::none;
  const char* argument = "";
  /// Completes "<argument> must be ...", or for a bad snapshot "<argument> ...".
  const char* allowed = "";
  double value = 0;
  /// Which entry, if the argument is an array.
  int32_t entry = -1;

  [[nodiscard]] bool failed() const { return fault != Fault::none; }
};

constexpr Status kOutOfMemory{.fault = Fault::outOfMemory};

inline Status firstFault(std::initializer_list<Status> outcomes) {
  for (const Status& status : outcomes) {
    if (status.failed()) return status;
  }
  return {};
}

}  // namespace scree
