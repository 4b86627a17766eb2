// The scenes in which polygons come to rest under gravity.
import { between, seededRandom } from './random.js';
import { assignShapes, type SceneShape, type ShapeScene } from './shape-scene.js';

const falling = { gravity: 10, restitution: 0, unitsPerMetre: 1, role: 'solid' } as const;

const mixedShapes: SceneShape[] = [
  { type: 'circle', radius: 0.45 },
  { type: 'box', width: 0.8, height: 0.8 },
  { type: 'polygon', points: [-0.48, -0.28, 0.48, -0.28, 0, 0.56] },
];

export function mixed(count: number, seed = 1): ShapeScene {
  const random = seededRandom(seed);
  const rows = 30;
  const pitch = 1.3;
  const columns = Math.ceil(count / rows);
  const bodies = assignShapes(count, mixedShapes, random, (place) => ({
    x: ((place % columns) + 0.5) * pitch + between(random, -0.05, 0.05),
    y: (Math.floor(place / columns) + 0.5) * pitch + between(random, -0.05, 0.05),
  }));
  const bounds = { minX: 0, minY: 0, maxX: columns * pitch, maxY: 2 * rows * pitch };
  return { ...bodies, ...falling, bounds, friction: 0.3 };
}

const maxBaseBoxes = 100;
/** So that the walls do not prop the pyramid up. */
const clearance = 10; // m

/** Of the largest full pyramid within so many boxes. */
export function pyramidBase(maxBoxes: number): number {
  return Math.min(Math.floor((Math.sqrt(8 * maxBoxes + 1) - 1) / 2), maxBaseBoxes);
}

export function pyramidCount(maxBoxes: number): number {
  const base = pyramidBase(maxBoxes);
  return (base * (base + 1)) / 2;
}

/** Unit boxes that touch their neighbours. The seed changes only their order. */
export function pyramid(maxBoxes: number, seed = 1): ShapeScene {
  const base = pyramidBase(maxBoxes);
  const places = Array.from({ length: base }, (_, row) =>
    Array.from({ length: base - row }, (_, column) => ({ x: clearance + row / 2 + column + 0.5, y: row + 0.5 })),
  ).flat();
  const box: SceneShape = { type: 'box', width: 1, height: 1 };
  const bodies = assignShapes(places.length, [box], seededRandom(seed), (place) => places[place]);
  const bounds = { minX: 0, minY: 0, maxX: base + 2 * clearance, maxY: base + clearance };
  return { ...bodies, ...falling, bounds, friction: 0.6 };
}
