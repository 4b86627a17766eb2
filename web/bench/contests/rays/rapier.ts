import RAPIER from '@dimforge/rapier2d-simd-compat';
import { startRapier } from '../../engines/rapier.js';
import { Hits, type StartRays } from './trial.js';

export async function rapierRays(): Promise<StartRays> {
  await RAPIER.init();
  return (scene) => {
    const { world, placeOfCollider, trial } = startRapier(scene);
    // Its queries see only what a step has put in the broad phase.
    world.step();
    const { x, y, dx, dy } = scene.rays;
    const cast = new RAPIER.Ray({ x: 0, y: 0 }, { x: 0, y: 0 });
    const hits = new Hits();
    return {
      ...trial,
      hits,
      step() {
        for (let ray = 0; ray < x.length; ray++) {
          cast.origin.x = x[ray];
          cast.origin.y = y[ray];
          cast.dir.x = dx[ray];
          cast.dir.y = dy[ray];
          const hit = world.castRayAndGetNormal(cast, 1, true);
          if (hit) {
            const { collider, timeOfImpact, normal } = hit;
            const point = cast.pointAt(timeOfImpact);
            hits.hit(ray, placeOfCollider(collider.handle), timeOfImpact, point.x, point.y, normal.x, normal.y);
          } else hits.miss(ray);
        }
      },
    };
  };
}
