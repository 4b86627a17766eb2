// The demo's scenes, all with y up, as its camera has it.
import type { Bounds } from 'scree2d';
import { makeScene, type Scene } from '../scenes/index.js';
import { pit, pitWidth } from '../scenes/pit.js';
import type { Settings } from './settings.js';

/** So many balls fill the benchmark's pit about half as deep as it is wide. */
const fullPitCount = 50_000;

/** Fewer balls get a smaller pit of the same proportions, and more get a wider one of the same depth. */
function ballPit(count: number, seed: number): { scene: Scene; frame: Bounds } {
  const share = count / fullPitCount;
  const width = pitWidth * Math.max(Math.sqrt(share), share);
  const yDown = pit(count, seed, width);
  const bounds = { minX: 0, minY: 0, maxX: width, maxY: Infinity };
  const scene = { ...yDown, y: yDown.y.map((y) => yDown.bounds.maxY - y), gravity: -yDown.gravity, bounds };
  return { scene, frame: { ...bounds, maxY: Math.min(width, pitWidth) } };
}

/** `frame` is what the camera shows at first: the bounds, cut off where they are open. */
export function makeDemoScene(name: Settings['scene'], count: number, seed: number): { scene: Scene; frame: Bounds } {
  if (name === 'pit') return ballPit(count, seed);
  const scene = makeScene(name, count, seed);
  return { scene, frame: scene.bounds };
}
