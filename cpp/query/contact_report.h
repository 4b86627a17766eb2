#pragma once

#include "sleep/sleeping_contacts.h"

namespace scree {

/// What touched in the last step, by id. It is put together only when someone asks.
class ContactReport {
 public:
  /// Call when a step begins to overwrite the record of the last.
  void clear();
  /// Call when the step has finished.
  void markPending() { isPending_ = true; }
  [[nodiscard]] bool update(const Bodies& bodies, const StepRecord& step, const SleepingContacts& sleeping);

  /// The contacts whose bodies still exist, one for each pair and distinct normal, sorted by pair. If `id` is not 0,
  /// only that body's, with it as `a`.
  [[nodiscard]] bool list(const Bodies& bodies, Id id, List<ContactEvent>& out);
  // contact_report_archive.cpp
  /// Needs update().
  void save(ArchiveWriter& out, const IdPool& ids) const;
  void load(ArchiveReader& in, const IdPool& ids);

 private:
  static constexpr uint32_t kEnd = UINT32_MAX;

  [[nodiscard]] bool buildLists(const Bodies& bodies);

  List<ContactEvent> all_;
  /// By the slots of the last step; 0 for a body that has gone.
  Buffer<Id> idsBySlot_;
  /// A linked list for each public index. A node is twice a contact's number, plus 1 if the body is its `b`.
  List<uint32_t> firstNodes_;
  Buffer<uint32_t> nextNodes_;
  bool isPending_ = false;
};

}  // namespace scree
