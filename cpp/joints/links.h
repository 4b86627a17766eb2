#pragma once

#include <optional>

#include "body/bodies.h"
#include "body/slot.h"
#include "core/list.h"
#include "joints/link_def.h"
#include "joints/link_row.h"

namespace scree {

/// Every link of a world, by index, and for each body the chain of those that end on it.
class Links {
 public:
  explicit Links(Bodies& bodies) : bodies_(bodies) {}

  [[nodiscard]] const IdPool& ids() const { return ids_; }
  [[nodiscard]] uint32_t count() const { return count_; }
  [[nodiscard]] const LinkDef& operator[](uint32_t link) const { return records_[link].def; }
  [[nodiscard]] LinkImpulses* impulses() { return impulses_.data(); }
  /// Never a negative zero, which a snapshot would not give back.
  [[nodiscard]] float forceOf(uint32_t link) const {
    return impulses_[link].forces[0] + impulses_[link].forces[1] + 0.0F;
  }

  /// Call before add(), or before change() with no extra.
  [[nodiscard]] bool reserve(uint32_t extra);
  uint32_t add(const LinkDef& def);
  void change(uint32_t link, const LinkDef& def);
  void remove(uint32_t link);
  void removeAllOf(uint32_t body);

  /// Visits the body at the other end of each of a body's links, if there is one.
  void forEachNeighbour(uint32_t body, Callback<void(uint32_t)> visit) const;
  /// Whether a link keeps the bodies in these slots from colliding.
  [[nodiscard]] bool keepApart(uint32_t slotA, uint32_t slotB) const {
    return (bodies_.flags[slotA] & bodies_.flags[slotB] & BodyFlags::kLinked) != 0 &&
           haveSilentLink(bodies_.indexAt[slotA], bodies_.indexAt[slotB]);
  }
  /// In the world.
  [[nodiscard]] Vec2 endOf(const LinkDef& def, uint32_t side) const;

  /// It rises when a link comes, goes or changes.
  [[nodiscard]] uint64_t revision() const { return attachments_ + detachments_; }

  /// A linked body has a new shape or type.
  void markBodyChanged() { areRowsStale_ = true; }
  /// Brings rows() up to date: those of each link that has an awake body, sorted by slots.
  [[nodiscard]] bool updateRows(PairSorter& sorter);
  [[nodiscard]] std::span<const LinkRow> rows() const { return rows_; }
  /// Those of the rows' links that can break.
  [[nodiscard]] std::span<const uint32_t> breakable() const { return breakable_; }

  // links_archive.cpp
  void save(ArchiveWriter& out) const;
  void load(ArchiveReader& in);

 private:
  /// An end is twice its link, plus its side.
  static constexpr uint32_t kNoEnd = UINT32_MAX;

  struct Record {
    LinkDef def;
    /// The order in which links were added or changed is state: it is that of the bodies' chains.
    uint64_t attachedAt;
    std::array<uint32_t, 2> nextEnds;
    std::array<uint32_t, 2> previousEnds;
  };

  [[nodiscard]] uint32_t firstEndOf(uint32_t body) const {
    return body < firstEnds_.size() ? firstEnds_[body] : kNoEnd;
  }
  [[nodiscard]] uint32_t after(uint32_t end) const { return records_[end / 2].nextEnds[end % 2]; }
  [[nodiscard]] uint32_t bodyAcross(uint32_t end) const { return bodyOf(records_[end / 2].def, 1 - end % 2); }
  [[nodiscard]] bool haveSilentLink(uint32_t a, uint32_t b) const;
  void insert(uint32_t link, const LinkDef& def, const LinkImpulses& impulses);
  void attach(uint32_t link);
  void detach(uint32_t link);
  void addRows(uint32_t link, uint32_t slotA, uint32_t slotB);

  Bodies& bodies_;
  IdPool ids_;
  uint32_t count_ = 0;
  uint64_t attachments_ = 0;
  uint64_t detachments_ = 0;
  Buffer<Record> records_;
  Buffer<LinkImpulses> impulses_;
  /// By the public index of a body.
  List<uint32_t> firstEnds_;

  List<LinkRow> rows_;
  List<uint32_t> breakable_;
  List<SortEntry> order_;
  bool areRowsStale_ = false;
};

}  // namespace scree
