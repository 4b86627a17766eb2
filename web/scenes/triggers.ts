import { between, seededRandom } from './random.js';
import { assignShapes, type SceneShape, type ShapeScene } from './shape-scene.js';

/** Every trigger reaches this far from its origin, to all four sides. */
export const triggerHalfExtent = 20; // px

const triggerShapes: SceneShape[] = [
  { type: 'circle', radius: 20 },
  { type: 'box', width: 40, height: 40 },
  { type: 'polygon', points: [0, -20, 20, 20, -20, 20] },
];

/** Triggers that drift through each other, on 1200 x 800 pixels per 300. */
export function triggers(count: number, seed = 1): ShapeScene {
  const random = seededRandom(seed);
  const width = 1200 * Math.sqrt(count / 300);
  const height = 800 * Math.sqrt(count / 300);
  const bodies = assignShapes(count, triggerShapes, random, () => ({
    x: between(random, triggerHalfExtent, width - triggerHalfExtent),
    y: between(random, triggerHalfExtent, height - triggerHalfExtent),
    vx: between(random, -100, 100),
    vy: between(random, -100, 100),
  }));
  const bounds = { minX: 0, minY: 0, maxX: width, maxY: height };
  return { ...bodies, bounds, gravity: 0, friction: 0, restitution: 1, unitsPerMetre: 30, role: 'trigger' };
}
