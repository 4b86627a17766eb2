#pragma once

#include "broadphase/lasting_tree.h"
#include "dynamics/bodies.h"

namespace scree {

/// The bodies by place, named by public index. A step needs only the static ones; the tree of the others is not built
/// or kept up until a query asks for it.
struct BodyTrees {
  LastingTree statics;
  LastingTree moving;

  /// It is new, or has a new place, shape or type.
  void notePlaced(const Bodies& bodies, uint32_t index) {
    const bool isStatic = bodies.traits[index].type == BodyType::fixed;
    (isStatic ? moving : statics).drop(index);
    (isStatic ? statics : moving).put(index, bodies.boxIn(bodies.slotOf[index]));
  }

  void noteGone(uint32_t index) {
    statics.drop(index);
    moving.drop(index);
  }

  [[nodiscard]] bool updateStatics(const Bodies& bodies) {
    return update(statics, bodies, bodies.range(BodyType::fixed));
  }
  [[nodiscard]] bool updateAll(const Bodies& bodies) {
    return updateStatics(bodies) && update(moving, bodies, bodies.moving());
  }

 private:
  [[nodiscard]] static bool update(LastingTree& tree, const Bodies& bodies, SlotRange slots) {
    return tree.update(
        slots.size(), bodies.ids().indexCount(), [&](uint32_t i) { return bodies.indexAt[slots.begin + i]; },
        [&](uint32_t index) { return bodies.boxIn(bodies.slotOf[index]); });
  }
};

}  // namespace scree
