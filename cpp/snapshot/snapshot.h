#pragma once

#include "world/world.h"

namespace scree {

/// A world as bytes, and back.
class Snapshot {
 public:
  static Status write(World& world, List<std::byte>& bytes);
  /// Of all that decides the future. `scratch` is overwritten.
  static Status hash(World& world, List<std::byte>& scratch, uint64_t& hash);
  /// Into a new world, which is of no use after a fault: so the world that it is to replace is never at risk.
  static Status read(std::span<const std::byte> bytes, World& world);

 private:
  class Writer;
  class Reader;
};

}  // namespace scree
