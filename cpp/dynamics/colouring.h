#pragma once

#include <array>
#include <span>

#include "core/buffer.h"
#include "core/lanes.h"
#include "dynamics/contacts.h"

namespace scree {

/// Each has a batch of its own.
enum class BatchKind : uint8_t { circles, onePoint, twoPoints, rods, hinges };
constexpr uint32_t kBatchKinds = 5;

/// Numbers the bodies that have contacts or links, and deals both into colours in which no body appears twice, so
/// that any four of one colour can be solved at once. What fits no colour goes to a serial one, a contact per batch.
///
/// Solver body 0 fills unused lanes. Next come the anchors: each contact with something that cannot be pushed (a
/// wall, a static or a kinematic body) gets an immovable stand-in of its own, so that the real one is never
/// written and limits no colour. The dynamic bodies follow, in the order in which the contacts name them.
class Colouring {
 public:
  static constexpr uint32_t kNoContact = UINT32_MAX;

  /// What sits in the four lanes of a batch.
  struct Seats {
    std::array<uint32_t, kLanes> a;
    std::array<uint32_t, kLanes> b;
    std::array<uint32_t, kLanes> contact;
  };

  /// Batches that are solved one after the other, counted from the first of their kind.
  struct Run {
    BatchKind kind;
    bool isAnchored;
    uint32_t begin;
    uint32_t end;
  };

  [[nodiscard]] bool deal(const ContactLists& contacts, uint32_t dynamicCount);

  /// Colour by colour. Those with anchors come last, so that they have the last word.
  [[nodiscard]] std::span<const Run> runs() const { return {runs_.data(), runCount_}; }
  [[nodiscard]] std::span<const Seats> batchesOf(BatchKind kind) const {
    const auto k = static_cast<size_t>(kind);
    return {seats_.data() + firstBatches_[k], firstBatches_[k + 1] - firstBatches_[k]};
  }
  [[nodiscard]] uint32_t batchCount() const { return firstBatches_.back(); }
  /// Four times the contact's batch among those of its kind, plus its lane.
  [[nodiscard]] uint32_t seatOf(uint32_t contact, BatchKind kind) const {
    return dealt_[contact].place - kLanes * firstBatches_[static_cast<size_t>(kind)];
  }

  [[nodiscard]] uint32_t firstDynamicBody() const { return firstDynamicBody_; }
  [[nodiscard]] uint32_t bodyCount() const { return bodyCount_; }
  /// The slot of a dynamic solver body; the contact of an anchor.
  [[nodiscard]] uint32_t sourceOf(uint32_t body) const { return sources_[body]; }

 private:
  /// One bit each in a body's mask: colours for pairs of dynamic bodies from the bottom, for anchors above them.
  static constexpr uint32_t kPairColours = 23;
  static constexpr uint32_t kPairSerial = kPairColours;
  static constexpr uint32_t kFirstAnchorColour = kPairSerial + 1;
  static constexpr uint32_t kAnchorSerial = 31;
  static constexpr uint32_t kColours = 32;
  /// A bin holds one colour of one kind.
  static constexpr uint32_t kBins = kBatchKinds * kColours;

  struct Dealt {
    uint32_t a;
    uint32_t b;
    /// First its bin, and then its seat.
    uint32_t place;
  };

  template <class Record>
  void chooseColours(std::span<const Record> contacts, uint32_t firstNumber, uint32_t dynamicCount);
  [[nodiscard]] bool seat(uint32_t contactCount);
  void addRun(const Run& run);

  /// Per slot; all 0 between steps.
  Buffer<uint32_t> bodyOfSlot_;
  Buffer<uint32_t> sources_;
  Buffer<uint32_t> usedColours_;
  Buffer<Dealt> dealt_;
  Buffer<Seats> seats_;
  std::array<uint32_t, kBins> binSizes_{};
  std::array<uint32_t, kBatchKinds + 1> firstBatches_{};
  std::array<Run, kBins> runs_{};
  uint32_t runCount_ = 0;
  uint32_t nextAnchor_ = 0;
  uint32_t firstDynamicBody_ = 0;
  uint32_t bodyCount_ = 0;
};

inline BatchKind kindOf(const Contact& /*contact*/) { return BatchKind::circles; }
inline BatchKind kindOf(const PartContact& contact) { return static_cast<BatchKind>(contact.pointCount); }
inline BatchKind kindOf(const LinkRow& row) { return row.isPlain ? BatchKind::rods : BatchKind::hinges; }

}  // namespace scree
