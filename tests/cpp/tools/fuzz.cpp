// libFuzzer's way in to the snapshot reader, past the checksum.
#include "../snapshot_trial.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::span<const std::byte> bytes = std::as_bytes(std::span(data, size));
  scree::testing::trySnapshot({bytes.begin(), bytes.end()});
  return 0;
}
