// Adding, changing, reading and breaking links.
#include "body/checks.h"
#include "world/world.h"

namespace scree {

Status World::findLink(Id id, uint32_t& link) const {
  const std::optional<uint32_t> found = scene_.links.ids().indexOf(id);
  if (!found) return {Fault::staleId, "id", "the id of a link that is in this world", static_cast<double>(id)};
  link = *found;
  return {};
}

void World::wakeEndsOf(const LinkDef& def) {
  for (const uint32_t index : def.bodies) {
    if (index != LinkDef::kNoBody && bodies().isDynamic(bodies().slotOf[index])) sleep_.disturb(index);
  }
}

Status World::addLink(const LinkChanges& definition, Id& id) {
  Links& links = scene_.links;
  LinkDef def;
  if (const Status status = applyChanges(definition, bodies(), links, def); status.failed()) return status;
  if (links.ids().room() == 0) return {Fault::limit, "the number of links", "at most 4194304", links.count() + 1.0};
  if (!links.reserve(1)) return kOutOfMemory;
  wakeEndsOf(def);
  id = links.ids().idAt(links.add(def));
  return {};
}

Status World::setLink(Id id, const LinkChanges& changes) {
  Links& links = scene_.links;
  uint32_t link = 0;
  if (const Status status = findLink(id, link); status.failed()) return status;
  LinkDef def = links[link];
  if (const Status status = applyChanges(changes, bodies(), links, def); status.failed()) return status;
  if (!links.reserve(0)) return kOutOfMemory;
  wakeEndsOf(links[link]);
  wakeEndsOf(def);
  links.change(link, def);
  return {};
}

bool World::removeLink(Id id) {
  const std::optional<uint32_t> link = scene_.links.ids().indexOf(id);
  if (!link) return false;
  wakeEndsOf(scene_.links[*link]);
  scene_.links.remove(*link);
  return true;
}

Status World::getLink(Id id, LinkDef& def, double& force) const {
  uint32_t link = 0;
  if (const Status status = findLink(id, link); status.failed()) return status;
  def = scene_.links[link];
  force = scene_.links.forceOf(link);
  return {};
}

void World::readLinkLines(float* out) const {
  const Links& links = scene_.links;
  for (uint32_t link = 0; link < links.ids().indexCount(); ++link) {
    for (uint32_t side = 0; side < 2 && links.ids().isLive(link); ++side) {
      const Vec2f end = narrow(links.endOf(links[link], side));
      *out++ = end.x;
      *out++ = end.y;
    }
  }
}

bool World::breakLinks() {
  Links& links = scene_.links;
  const uint32_t before = links.count();
  for (const uint32_t link : links.breakable()) {
    const LinkDef& def = links[link];
    if (!(std::abs(links.forceOf(link)) > def.breakForce)) continue;
    events_.addBreak(links.ids().idAt(link), ids().idAt(def.bodies[0]), ids().idAt(def.bodies[1]), links.forceOf(link));
    wakeEndsOf(def);
    links.remove(link);
  }
  return links.count() < before;
}

}  // namespace scree
