// Each barrier can send a body through another. But stopping on the straight way from the start crosses nothing that
// the whole of that way does not, so whatever comes later only shortens it.
#include "continuous/barriers.h"

#include "continuous/wall_impacts.h"

namespace scree {

bool enforceBarriers(Scene& scene, StaticSweep& statics, Terrain& terrain, const StepContext& step,
                     List<ContactResult>& impacts) {
  Bodies& bodies = scene.bodies;
  if (terrain.isWalkedOn()) terrain.keepOffCliffs();
  bool hasRoom = statics.run(step, impacts);
  const uint32_t firstAtWalls = impacts.size();
  hasRoom &= containInWalls(scene.walls, bodies, step, impacts);
  for (uint32_t i = firstAtWalls, end = impacts.size(); i < end; ++i)
    hasRoom &= statics.recheck(impacts[i].a, step, impacts);

  for (uint32_t slot = 0; terrain.isWalkedOn() && slot < bodies.moving().end; ++slot) {
    if ((bodies.flags[slot] & BodyFlags::kWalker) == 0) continue;
    const Float4 aimedAt = bodies.pose[slot];
    if (!terrain.holdBack(slot, true) || !bodies.isAwake(slot)) continue;
    const Float4 slidTo = bodies.pose[slot];
    const Float4 worst =
        min(min(scene.walls.separations(aimedAt), scene.walls.separations(bodies.previousPose[slot])), Float4{});
    if (any(scene.walls.separations(slidTo) < worst)) bodies.pose[slot] = aimedAt;
    hasRoom &= statics.recheck(slot, step, impacts);
    if (any(bodies.pose[slot] != slidTo)) terrain.holdBack(slot, false);
  }
  return hasRoom;
}

}  // namespace scree
