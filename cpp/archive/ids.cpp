#include "archive/ids.h"

namespace scree {

void saveIds(const IdPool& ids, ArchiveWriter& out) {
  out.putList(ids.lives());
  out.putList(ids.freeIndices());
}

uint32_t loadIds(IdPool& ids, ArchiveReader& in, Checklist& living) {
  std::array<List<uint32_t>, 2> lists;
  for (List<uint32_t>& list : lists) {
    const uint32_t count = in.takeHead<uint32_t>().count;
    if (in.require(count <= IdPool::kMaxIndices)) in.takeInto(list, count);
  }
  const auto& [lives, free] = lists;
  if (!in.requireRoom(ids.reserve(lives.size()) && living.reset(lives.size()))) return 0;
  for (uint32_t index = 0; index < lives.size(); ++index) living.add(index);
  for (const uint32_t index : free) in.require(living.tick(index) && lives[index] % 2 == 0);
  if (!in.isWell()) return 0;
  ids.restore(lives, free);
  uint32_t count = 0;
  for (uint32_t index = 0; index < lives.size(); ++index) {
    // Only one that has used up its generations is neither free nor living.
    if (!ids.isLive(index)) in.require(!living.tick(index) || lives[index] == 0);
    count += ids.isLive(index) ? 1 : 0;
  }
  return count;
}

}  // namespace scree
