// Keeping links. Turning them into rows for the solver is in link_rows.cpp.
#include "joints/links.h"

#include "core/sort.h"

namespace scree {

bool Links::reserve(uint32_t extra) {
  const uint32_t indexCount = ids_.indexCountAfter(extra);
  return ids_.reserve(indexCount) && records_.reserve(indexCount) && impulses_.reserve(indexCount) &&
         firstEnds_.cover(bodies_.ids().indexCount(), kNoEnd);
}

uint32_t Links::add(const LinkDef& def) {
  const uint32_t link = ids_.take();
  insert(link, def, {});
  return link;
}

void Links::insert(uint32_t link, const LinkDef& def, const LinkImpulses& impulses) {
  records_[link].def = def;
  impulses_[link] = impulses;
  attach(link);
  ++count_;
}

void Links::change(uint32_t link, const LinkDef& def) {
  detach(link);
  if (def.b != records_[link].def.b) impulses_[link].impulses = {};
  records_[link].def = def;
  attach(link);
}

void Links::remove(uint32_t link) {
  detach(link);
  ids_.giveBack(link);
  --count_;
}

void Links::removeAllOf(uint32_t body) {
  while (firstEndOf(body) != kNoEnd) remove(firstEndOf(body) / 2);
}

void Links::attach(uint32_t link) {
  Record& record = records_[link];
  record.attachedAt = attachments_++;
  for (uint32_t side = 0; side < 2; ++side) {
    const uint32_t body = bodyOf(record.def, side);
    if (body == kNoBody) continue;
    const uint32_t next = std::exchange(firstEnds_[body], 2 * link + side);
    record.nextEnds[side] = next;
    record.previousEnds[side] = kNoEnd;
    if (next != kNoEnd) records_[next / 2].previousEnds[next % 2] = 2 * link + side;
    bodies_.flags[bodies_.slotOf[body]] |= BodyFlags::kLinked;
  }
  areRowsStale_ = true;
}

void Links::detach(uint32_t link) {
  ++detachments_;
  const Record& record = records_[link];
  for (uint32_t side = 0; side < 2; ++side) {
    const uint32_t body = bodyOf(record.def, side);
    if (body == kNoBody) continue;
    const uint32_t next = record.nextEnds[side];
    const uint32_t previous = record.previousEnds[side];
    (previous == kNoEnd ? firstEnds_[body] : records_[previous / 2].nextEnds[previous % 2]) = next;
    if (next != kNoEnd) records_[next / 2].previousEnds[next % 2] = previous;
    if (firstEnds_[body] == kNoEnd) bodies_.flags[bodies_.slotOf[body]] &= ~BodyFlags::kLinked;
  }
  areRowsStale_ = true;
}

void Links::forEachNeighbour(uint32_t body, Callback<void(uint32_t)> visit) const {
  for (uint32_t end = firstEndOf(body); end != kNoEnd; end = after(end)) {
    if (bodyAcross(end) != kNoBody) visit(bodyAcross(end));
  }
}

// A shared link is in both chains, so walking them side by side takes as long as the shorter.
bool Links::haveSilentLink(uint32_t a, uint32_t b) const {
  const auto isSilentTo = [&](uint32_t end, uint32_t body) {
    return bodyAcross(end) == body && !records_[end / 2].def.collide;
  };
  for (uint32_t p = firstEndOf(a), q = firstEndOf(b); p != kNoEnd && q != kNoEnd; p = after(p), q = after(q)) {
    if (isSilentTo(p, b) || isSilentTo(q, a)) return true;
  }
  return false;
}

Vec2 Links::endOf(const LinkDef& def, uint32_t side) const {
  if (bodyOf(def, side) == kNoBody) return anchorOf(def, side);
  const uint32_t slot = bodies_.slotOf[bodyOf(def, side)];
  const Vec2 origin = widen(bodies_.originIn(slot));
  const Vec2 anchor = anchorOf(def, side);
  return anchor == Vec2{} ? origin : origin + rotated(anchor, rotationOf(bodies_.pose[slot][2]));
}

}  // namespace scree
