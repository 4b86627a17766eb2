#include "dynamics/contact_sort.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace scree {
namespace {

constexpr uint32_t kMostDigitBits = 14;
constexpr uint32_t kFewestDigitBits = 4;

uint32_t bitWidth(uint32_t value) { return static_cast<uint32_t>(std::bit_width(value)); }

/// One stable counting pass.
template <uint32_t Contact::* Field>
void sortByDigit(const Contact* from, Contact* to, uint32_t count, uint32_t shift, uint32_t bits) {
  std::array<uint32_t, 1U << kMostDigitBits> starts;  // Only the part in use is cleared.
  const uint32_t mask = (1U << bits) - 1;
  std::fill_n(starts.begin(), mask + 1, 0);
  for (uint32_t i = 0; i < count; ++i) ++starts[(from[i].*Field >> shift) & mask];
  uint32_t total = 0;
  for (uint32_t digit = 0; digit <= mask; ++digit) total += std::exchange(starts[digit], total);
  for (uint32_t i = 0; i < count; ++i) to[starts[(from[i].*Field >> shift) & mask]++] = from[i];
}

}  // namespace

// A radix sort, least significant digit first. Both fields take the same number of passes, so the result ends up
// where it began.
void sortContacts(Contact* contacts, Contact* scratch, uint32_t count, uint32_t slotCount) {
  if (count < 2) return;
  // In this many low bits, the four sides of the bounds and kNowhere still come after every slot.
  const uint32_t fieldBits = bitWidth(slotCount + 4);
  const uint32_t widest = std::clamp(bitWidth(count), kFewestDigitBits, kMostDigitBits);
  const uint32_t passes = (fieldBits + widest - 1) / widest;
  const uint32_t bits = (fieldBits + passes - 1) / passes;
  for (uint32_t pass = 0; pass < passes; ++pass) {
    sortByDigit<&Contact::b>(contacts, scratch, count, pass * bits, bits);
    std::swap(contacts, scratch);
  }
  for (uint32_t pass = 0; pass < passes; ++pass) {
    sortByDigit<&Contact::a>(contacts, scratch, count, pass * bits, bits);
    std::swap(contacts, scratch);
  }
}

}  // namespace scree
