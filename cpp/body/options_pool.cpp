#include "body/options_pool.h"

namespace scree {

bool OptionsPool::select(BodyDef def, uint32_t likely) {
  def.x = def.y = def.angle = def.vx = def.vy = def.spin = 0;
  def.tag = 0;
  const auto holdsIt = [&](uint32_t entry) { return entry != kNone && entries_[entry].options == def; };
  uint32_t found = likely;
  if (!holdsIt(found)) {
    if (holdsIt(selected_)) return true;
    if (firstFree_ == kNone) {
      if (!entries_.push({def, kNone})) return false;
      firstFree_ = entries_.size() - 1;
    }
    found = std::exchange(firstFree_, entries_[firstFree_].users);
    entries_[found] = {def, 0};
  }
  ++entries_[found].users;
  if (selected_ != kNone) release(selected_);
  selected_ = found;
  return true;
}

void OptionsPool::release(uint32_t entry) {
  if (--entries_[entry].users == 0) entries_[entry].users = std::exchange(firstFree_, entry);
}

}  // namespace scree
