import type { Scatter } from '../../../scenes/pairs.js';
import { threadsSitOut } from '../../engines/loaders.js';
import { startScree } from '../../engines/own.js';
import type { Entrants } from '../contest.js';
import { type SeparateTrial, type TickTrial, tolerance } from './trial.js';

const noChoice = 'this call has no choice of broad phase';
const otherBroadPhases = { 'wasm-quadtree': noChoice, 'wasm-bvh': noChoice, 'wasm-brute': noChoice };

export const tickEntrants: Entrants<Scatter, TickTrial> = {
  async wasm() {
    const { startTicks } = await import('./d3.js');
    return async (scene) => {
      const { scree, upkeep } = await startScree();
      return { ...startTicks(scene, (radius) => scree.forceCollide(radius)), ...upkeep };
    };
  },
  ...otherBroadPhases,
  ...threadsSitOut,
  d3: async () => (await import('./d3.js')).startTicks,
};

async function startWasmSeparating(scene: Scatter): Promise<SeparateTrial> {
  const { scree, upkeep } = await startScree();
  const circles = { x: scene.x.slice(), y: scene.y.slice(), radius: scene.radius };
  let iterations = 0;
  return {
    ...upkeep,
    step() {
      circles.x.set(scene.x);
      circles.y.set(scene.y);
      ({ iterations } = scree.separate(circles, { tolerance }));
    },
    result: () => ({ circles, iterations }),
  };
}

export const separateEntrants: Entrants<Scatter, SeparateTrial> = {
  wasm: () => startWasmSeparating,
  ...otherBroadPhases,
  ...threadsSitOut,
  d3: async () => (await import('./d3.js')).startSeparating,
};
