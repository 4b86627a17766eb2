#pragma once

#include "world/step_record.h"

namespace scree {

/// The contacts of sleeping bodies: to report while they sleep, and to start from when they wake. They name bodies by
/// id, and each hangs in a chain from its first body.
class DormantContacts {
 public:
  [[nodiscard]] bool reserve(uint32_t extra, uint32_t indexCount);
  /// From the last step, whose substep was `h`, while the slots are as it saw them.
  void add(const StepRecord& step, uint32_t contact, float h, const Bodies& bodies);
  void noteWoken(uint32_t index);

  /// Those of the bodies that have woken since the last step, as Contacts::warmUp() takes them.
  [[nodiscard]] bool listWoken(const Bodies& bodies, ContactLists& lists) const;
  /// The woken ones are now that step's own.
  void finishStep();

  /// All that touch, but for those that the last step's own record still has.
  void forEachEncounter(Callback<void(const Encounter&)> visit) const;
  [[nodiscard]] uint32_t mostEncounters() const { return records_.size(); }

 private:
  static constexpr uint32_t kEnd = UINT32_MAX;

  struct Record {
    /// With no points if it is round, and with impulses per second.
    PartContact contact;
    /// `a` is 0 in a free record.
    Id a;
    Id b;
    Vec2f point;
    float gap;
    float impulse;
    uint32_t next;
    /// When it was added.
    uint32_t step;
  };

  void moveChain(uint32_t& from, uint32_t& to);

  List<Record> records_;
  /// By public index.
  List<uint32_t> firstOf_;
  uint32_t firstWoken_ = kEnd;
  uint32_t firstFree_ = kEnd;
  uint32_t freeCount_ = 0;
  uint32_t step_ = 0;
};

}  // namespace scree
