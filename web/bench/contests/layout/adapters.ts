import type { Scatter } from '../../../scenes/pairs.js';
import { threadsExcluded } from '../../engines/loaders.js';
import { startScree } from '../../engines/own.js';
import type { Adapters } from '../contest.js';
import { type SeparateTrial, type TickTrial, tolerance } from './trial.js';

const noChoice = 'this call has no choice of broad phase';
const otherBroadPhases = { 'wasm-quadtree': noChoice, 'wasm-bvh': noChoice, 'wasm-brute': noChoice };

export const tickAdapters: Adapters<Scatter, TickTrial> = {
  async wasm() {
    const { startTicks } = await import('./d3.js');
    return async (scene) => {
      const { scree, lifecycle } = await startScree();
      return { ...startTicks(scene, (radius) => scree.forceCollide(radius)), ...lifecycle };
    };
  },
  ...otherBroadPhases,
  ...threadsExcluded,
  async d3() {
    const { startTicks } = await import('./d3.js');
    return (scene) => startTicks(scene);
  },
};

async function startWasmSeparating(scene: Scatter): Promise<SeparateTrial> {
  const { scree, lifecycle } = await startScree();
  const circles = { x: scene.x.slice(), y: scene.y.slice(), radius: scene.radius };
  let iterations = 0;
  return {
    ...lifecycle,
    step() {
      circles.x.set(scene.x);
      circles.y.set(scene.y);
      ({ iterations } = scree.separate(circles, { tolerance }));
    },
    result: () => ({ circles, iterations }),
  };
}

export const separateAdapters: Adapters<Scatter, SeparateTrial> = {
  wasm: () => startWasmSeparating,
  ...otherBroadPhases,
  ...threadsExcluded,
  d3: async () => (await import('./d3.js')).startSeparating,
};
