import { between, type Random, seededRandom } from './random.js';
import { assignShapes, type SceneShape, type ShapeBodies, type ShapeScene } from './shape-scene.js';

export const rayCount = 10_000;
export const rayLength = 20; // m

export interface RayScene extends ShapeScene {
  /** Each goes from (x, y) to (x + dx, y + dy). */
  rays: Record<'x' | 'y' | 'dx' | 'dy', Float32Array>;
}

const targetShapes: SceneShape[] = [
  { type: 'circle', radius: 0.5 },
  { type: 'box', width: 1, height: 1 },
  { type: 'polygon', points: [-0.6, -0.35, 0.6, -0.35, 0, 0.7] },
];
/** Between the start of a ray and every bounding circle. */
const clearance = 0.01; // m

function clearanceTest({ x, y, radius }: ShapeBodies, side: number): (atX: number, atY: number) => boolean {
  // Cells of side 1, which is more than any radius, with an empty border.
  const columns = Math.floor(side) + 4;
  const cellAt = (atX: number, atY: number): number => (Math.floor(atY) + 1) * columns + Math.floor(atX) + 1;
  const head = new Int32Array(columns * columns).fill(-1);
  const next = Int32Array.from(x, (_, i) => {
    const cell = cellAt(x[i], y[i]);
    const previous = head[cell];
    head[cell] = i;
    return previous;
  });
  const around = [-columns, 0, columns].flatMap((row) => [row - 1, row, row + 1]);
  return (atX, atY) =>
    around.every((offset) => {
      for (let i = head[cellAt(atX, atY) + offset]; i >= 0; i = next[i]) {
        if (Math.hypot(x[i] - atX, y[i] - atY) < radius[i] + clearance) return false;
      }
      return true;
    });
}

/** They start outside the shapes, because engines differ on what a ray from inside one hits. */
function raysAmong(bodies: ShapeBodies, side: number, random: Random): RayScene['rays'] {
  const [x, y, dx, dy] = Array.from({ length: 4 }, () => new Float32Array(rayCount));
  const isClear = clearanceTest(bodies, side);
  for (let ray = 0; ray < rayCount; ray++) {
    do {
      x[ray] = side * random();
      y[ray] = side * random();
    } while (!isClear(x[ray], y[ray]));
    const direction = between(random, -Math.PI, Math.PI);
    dx[ray] = rayLength * Math.cos(direction);
    dy[ray] = rayLength * Math.sin(direction);
  }
  return { x, y, dx, dy };
}

/** Static shapes at uniform places and angles, on 160 x 160 per 10,000. */
export function rays(count: number, seed = 1): RayScene {
  const random = seededRandom(seed);
  const side = 160 * Math.sqrt(count / 10_000);
  const bodies = assignShapes(count, targetShapes, random, () => ({
    x: side * random(),
    y: side * random(),
    angle: between(random, -Math.PI, Math.PI),
  }));
  const bounds = { minX: 0, minY: 0, maxX: side, maxY: side };
  const still = { gravity: 0, friction: 0, restitution: 0, unitsPerMetre: 1, role: 'static' } as const;
  return { ...bodies, ...still, bounds, rays: raysAmong(bodies, side, random) };
}
