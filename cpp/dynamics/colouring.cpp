#include "dynamics/colouring.h"

#include <algorithm>

namespace scree {

bool Colouring::deal(const ContactLists& contacts, uint32_t dynamicCount) {
  uint32_t anchors = 0;
  for (const Contact& contact : contacts.round) anchors += contact.b >= dynamicCount ? 1 : 0;
  for (const PartContact& contact : contacts.parts) anchors += contact.b >= dynamicCount ? 1 : 0;
  for (const LinkRow& row : contacts.links) anchors += row.b >= dynamicCount ? 1 : 0;
  const uint32_t count = contacts.count() + static_cast<uint32_t>(contacts.links.size());
  const uint32_t mostBodies = 1 + anchors + std::min(2 * count, dynamicCount) + 1;

  if (bodyOfSlot_.capacity() < dynamicCount) {
    if (!bodyOfSlot_.reserve(dynamicCount)) return false;
    std::fill_n(bodyOfSlot_.data(), bodyOfSlot_.capacity(), 0);
  }
  if (!sources_.reserveScratch(mostBodies) || !usedColours_.reserveScratch(mostBodies) ||
      !dealt_.reserveScratch(count)) {
    return false;
  }
  std::fill_n(usedColours_.data(), mostBodies, 0);
  binSizes_ = {};
  nextAnchor_ = 1;
  bodyCount_ = firstDynamicBody_ = 1 + anchors;
  chooseColours<LinkRow>(contacts.links, contacts.count(), dynamicCount);
  chooseColours<Contact>(contacts.round, 0, dynamicCount);
  chooseColours<PartContact>(contacts.parts, contacts.round.size(), dynamicCount);
  for (uint32_t body = firstDynamicBody_; body < bodyCount_; ++body) bodyOfSlot_[sources_[body]] = 0;
  return seat(count);
}

template <class Record>
[[gnu::noinline]] void Colouring::chooseColours(std::span<const Record> contacts, uint32_t firstNumber,
                                                uint32_t dynamicCount) {
  uint32_t* const bodyOfSlot = bodyOfSlot_.data();
  uint32_t* const sources = sources_.data();
  uint32_t* const used = usedColours_.data();
  Dealt* const dealt = dealt_.data() + firstNumber;
  uint32_t nextBody = bodyCount_;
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
  for (uint32_t i = 0; i < contacts.size(); ++i) {
    const Record& contact = contacts[i];
    const bool isAnchored = contact.b >= dynamicCount;
    const uint32_t a = bodyIn(contact.a);
    const uint32_t b = isAnchored ? nextAnchor_++ : bodyIn(contact.b);
    uint32_t free = ~(used[a] | used[b]) | kSerialBits;
    if (isAnchored) {
      sources[b] = firstNumber + i;
      free &= kAnchorBits;
    }
    const uint32_t bit = free & (0 - free);
    const uint32_t bin = kColours * static_cast<uint32_t>(kindOf(contact)) + lowestBit(free);
    used[a] |= bit;
    used[b] |= bit;
    dealt[i] = {a, b, bin};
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

bool Colouring::seat(uint32_t contactCount) {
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
  Dealt* const allDealt = dealt_.data();
  for (uint32_t i = 0; i < contactCount; ++i) {
    const Dealt dealt = allDealt[i];
    const uint32_t seat = nextSeat[dealt.place];
    nextSeat[dealt.place] += spacing[dealt.place];
    allDealt[i].place = seat;
    Seats& batch = seats[seat / kLanes];
    batch.a[seat % kLanes] = dealt.a;
    batch.b[seat % kLanes] = dealt.b;
    batch.contact[seat % kLanes] = i;
  }
  return true;
}

}  // namespace scree
