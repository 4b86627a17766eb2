import type { RayScene } from '../../../scenes/rays.js';
import { jsEnginesExcluded, threadsExcluded } from '../../engines/loaders.js';
import { startWorld } from '../../engines/own.js';
import type { Adapters } from '../contest.js';
import { Hits, type RayTrial, type StartRays } from './trial.js';

const startWasmRays: StartRays = async (scene) => {
  const { world, trial } = await startWorld(scene, { broadPhase: 'grid' });
  const { x, y, dx, dy } = scene.rays;
  const hits = new Hits();
  return {
    ...trial,
    pairStats: undefined,
    hits,
    step() {
      for (let ray = 0; ray < x.length; ray++) {
        const hit = world.raycast(x[ray], y[ray], x[ray] + dx[ray], y[ray] + dy[ray]);
        if (hit) hits.hit(ray, hit.tag, hit.fraction, hit.x, hit.y, hit.nx, hit.ny);
        else hits.miss(ray);
      }
    },
  };
};

const sameAsWasm = 'the broad phase holds only moving bodies, and these are static';

export const rayAdapters: Adapters<RayScene, RayTrial> = {
  wasm: () => startWasmRays,
  'wasm-quadtree': sameAsWasm,
  'wasm-bvh': sameAsWasm,
  'wasm-brute': sameAsWasm,
  ...threadsExcluded,
  ...jsEnginesExcluded('it has no rays'),
  box2d: async () => (await import('./box2d.js')).box2dRays(),
  rapier: async () => (await import('./rapier.js')).rapierRays(),
  matter: 'its ray query gives no point or fraction',
};
