// Boxes that never rest, in a drum that turns about the origin.
import type { BodyId, Scree, World, WorldOptions } from 'scree2d';
import { between, seededRandom } from './random.js';
import { assignShapes, createShapeWorld, type SceneShape, type ShapeScene } from './shape-scene.js';

export interface DrumScene extends ShapeScene {
  /** One kinematic body. `radius` is to the middle of each side, inside. */
  drum: { radius: number; spin: number; parts: SceneShape[] };
}

const gravity = 10; // m/s²
const sides = 32;
const baffles = 4;
/** Of the wall and the baffles: several steps' travel of a box that has fallen across the drum. */
const [wallThickness, baffleThickness] = [4, 2]; // m
const baffleShareOfRadius = 1 / 8;
/** The boxes' own share of the drum's area. With their gaps they fill about 40%. */
const boxShare = 1 / 3;
const minRadius = 6; // m
/** spin² × radius / gravity. At this a bed cascades: it neither slumps now and then, nor sticks to the wall. */
const froudeNumber = 0.1;
const pitch = 1.1; // m
const jitter = 0.04; // m
/** From a box's lattice point to the drum: more than its half diagonal and its jitter. */
const clearance = 0.8; // m

/** The polygon with these corners, turned about the origin. */
function turned(corners: [x: number, y: number][], angle: number): SceneShape {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { type: 'polygon', points: corners.flatMap(([x, y]) => [cos * x - sin * y, sin * x + cos * y]) };
}

/** The baffles start on the axes. */
function partsOf(radius: number): SceneShape[] {
  const around = (count: number, from: number, to: number, halfWidthAt: (x: number) => number): SceneShape[] => {
    const corners: [number, number][] = [
      [from, -halfWidthAt(from)],
      [to, -halfWidthAt(to)],
      [to, halfWidthAt(to)],
      [from, halfWidthAt(from)],
    ];
    return Array.from({ length: count }, (_, i) => turned(corners, (2 * Math.PI * i) / count));
  };
  return [
    ...around(sides, radius, radius + wallThickness, (x) => x * Math.tan(Math.PI / sides)),
    ...around(baffles, radius * (1 - baffleShareOfRadius), radius + wallThickness / 2, () => baffleThickness / 2),
  ];
}

/** The lowest points of a square lattice that are clear of the wall and the baffles. */
function placesIn(radius: number, count: number): { x: number; y: number }[] {
  const isClear = (x: number, y: number): boolean => {
    const [across, along] = [Math.abs(x), Math.abs(y)].sort((a, b) => a - b);
    const isAtBaffle =
      across < baffleThickness / 2 + clearance && along > radius * (1 - baffleShareOfRadius) - clearance;
    return Math.hypot(x, y) <= radius - clearance && !isAtBaffle;
  };
  const reach = Math.floor(radius / pitch);
  const places = [];
  for (let row = -reach; row <= reach && places.length < count; row++) {
    for (let column = -reach; column <= reach; column++) {
      if (isClear(column * pitch, row * pitch)) places.push({ x: column * pitch, y: row * pitch });
    }
  }
  return places;
}

/** Unit boxes, which start at rest in the bottom of a drum sized to their count. */
export function drum(count: number, seed = 1): DrumScene {
  const random = seededRandom(seed);
  const radius = Math.max(Math.sqrt(count / boxShare / Math.PI), minRadius);
  const places = placesIn(radius, count);
  const bodies = assignShapes(count, [{ type: 'box', width: 1, height: 1 }], random, (place) => ({
    x: places[place].x + between(random, -jitter, jitter),
    y: places[place].y + between(random, -jitter, jitter),
  }));
  return {
    ...bodies,
    drum: { radius, spin: Math.sqrt((froudeNumber * gravity) / radius), parts: partsOf(radius) },
    bounds: { minX: -Infinity, minY: -Infinity, maxX: Infinity, maxY: Infinity },
    gravity,
    friction: 0.6,
    restitution: 0,
    unitsPerMetre: 1,
    role: 'solid',
  };
}

export function addDrum(world: World, { drum: { parts, spin }, friction }: DrumScene): BodyId {
  return world.add({ type: 'kinematic', shape: parts, spin, friction });
}

/** The boxes have their indices in the scene, and the drum comes last. */
export function createDrumWorld(scree: Scree, scene: DrumScene, options: WorldOptions = {}): World {
  const world = createShapeWorld(scree, scene, options);
  addDrum(world, scene);
  return world;
}
