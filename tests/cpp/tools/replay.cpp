// For comparing the native core with the WebAssembly one. It reads pairs of a snapshot file and a number of steps, and
// prints the hash that each world has after them.
#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <string>
#include <vector>

#include "snapshot/snapshot.h"

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape): a bad argument may end it
  for (int i = 1; i + 1 < count; i += 2) {
    std::ifstream file(arguments[i], std::ios::binary);
    const std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});
    scree::World world;
    bool failed = scree::Snapshot::read(std::as_bytes(std::span(bytes)), world).failed();
    for (int steps = std::stoi(arguments[i + 1]); steps > 0 && !failed; --steps) failed = world.step(1.0 / 60).failed();
    scree::List<std::byte> scratch;
    uint64_t hash = 0;
    if (failed || scree::Snapshot::hash(world, scratch, hash).failed()) return 1;
    std::printf("%016" PRIx64 "\n", hash);
  }
  return 0;
}
