#include "solver/colouring.h"

#include <algorithm>

namespace scree {

bool Colouring::deal(uint32_t awakeCount, uint32_t slotCount, uint32_t* bodyOfSlot, uint32_t* seatOf) {
  firstBatches_ = {};
  runCount_ = bodyCount_ = firstDynamicBody_ = 0;
  if (entries_.empty()) return true;
  uint32_t anchors = 0;
  for (const Entry& entry : entries_) anchors += entry.b >= awakeCount ? 1 : 0;
  const uint32_t mostBodies = 1 + anchors + std::min(2 * entries_.size(), slotCount) + 1;
  if (!sources_.reserveScratch(mostBodies) || !usedColours_.reserveScratch(mostBodies)) return false;
  std::fill_n(usedColours_.data(), mostBodies, 0);
  binSizes_ = {};
  firstDynamicBody_ = 1 + anchors;
  chooseColours(awakeCount, bodyOfSlot);
  return seat(seatOf);
}

[[gnu::noinline]] void Colouring::chooseColours(uint32_t awakeCount, uint32_t* bodyOfSlot) {
  uint32_t* const sources = sources_.data();
  uint32_t* const used = usedColours_.data();
  uint32_t nextAnchor = 1;
  uint32_t nextBody = firstDynamicBody_;
  // Without a branch: whether a body has been met before is close to a coin toss.
  const auto bodyIn = [&](uint32_t slot) {
    const uint32_t isNew = bodyOfSlot[slot] == 0 ? 1 : 0;
    const uint32_t body = bodyOfSlot[slot] | (nextBody & (0 - isNew));
    bodyOfSlot[slot] = body;
    sources[nextBody] = slot;
    nextBody += isNew;
    return body;
  };

  // The serial colours never count as used, so the search for a free colour ends there at the latest.
  constexpr uint32_t kSerialBits = (1U << kPairSerial) | (1U << kAnchorSerial);
  constexpr uint32_t kAnchorBits = UINT32_MAX << kFirstAnchorColour;
  for (Entry& entry : entries_) {
    const bool isAnchored = entry.b >= awakeCount;
    const uint32_t a = bodyIn(entry.a);
    const uint32_t b = isAnchored ? nextAnchor++ : bodyIn(entry.b);
    uint32_t free = ~(used[a] | used[b]) | kSerialBits;
    if (isAnchored) {
      sources[b] = entry.number;
      free &= kAnchorBits;
    }
    const uint32_t bit = free & (0 - free);
    const uint32_t bin = kColours * entry.bin + lowestBit(free);
    used[a] |= bit;
    used[b] |= bit;
    entry = {a, b, entry.number, bin};
    ++binSizes_[bin];
  }
  bodyCount_ = nextBody;
}

void Colouring::addRun(const Run& run) {
  Run* const last = runCount_ > 0 ? &runs_[runCount_ - 1] : nullptr;
  if (last != nullptr && last->kind == run.kind && last->isAnchored == run.isAnchored) {
    last->end = run.end;
  } else {
    runs_[runCount_++] = run;
  }
}

bool Colouring::seat(uint32_t* seatOf) {
  // Only bins that hold something are written and read.
  std::array<uint32_t, kBins> nextSeat;
  std::array<uint32_t, kBins> spacing;
  const auto batchesIn = [&](uint32_t bin) { return (binSizes_[bin] * spacing[bin] + kLanes - 1) / kLanes; };
  uint32_t batchCount = 0;
  uint32_t colours = 0;
  for (uint32_t bin = 0; bin < kBins; ++bin) {
    const uint32_t colour = bin % kColours;
    if (colour == 0) firstBatches_[bin / kColours] = batchCount;
    if (binSizes_[bin] == 0) continue;
    colours |= 1U << colour;
    spacing[bin] = colour == kPairSerial || colour == kAnchorSerial ? kLanes : 1;
    nextSeat[bin] = batchCount * kLanes;
    batchCount += batchesIn(bin);
  }
  firstBatches_.back() = batchCount;
  if (!seats_.reserveScratch(batchCount)) return false;

  for (runCount_ = 0; colours != 0; colours &= colours - 1) {
    for (uint32_t kind = 0; kind < kBatchKinds; ++kind) {
      const uint32_t bin = kColours * kind + lowestBit(colours);
      if (binSizes_[bin] == 0) continue;
      const uint32_t begin = nextSeat[bin] / kLanes - firstBatches_[kind];
      addRun({static_cast<BatchKind>(kind), lowestBit(colours) >= kFirstAnchorColour, begin, begin + batchesIn(bin)});
    }
  }

  Seats* const seats = seats_.data();
  std::fill_n(seats, batchCount, Seats{{}, {}, {kNoContact, kNoContact, kNoContact, kNoContact}});
  for (const Entry entry : entries_) {
    const uint32_t seat = nextSeat[entry.bin];
    nextSeat[entry.bin] = seat + spacing[entry.bin];
    seatOf[entry.number] = seat;
    Seats& batch = seats[seat / kLanes];
    batch.a[seat % kLanes] = entry.a;
    batch.b[seat % kLanes] = entry.b;
    batch.contact[seat % kLanes] = entry.number;
  }
  return true;
}

}  // namespace scree
