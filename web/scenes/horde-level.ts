import type { BodyDef, Bounds } from 'scree2d';
import { between, type Random, seededRandom } from './random.js';
import type { SceneShape } from './shape-scene.js';

/** A static body of one convex shape. */
export interface LevelPiece extends BodyDef {
  type: 'static';
  shape: SceneShape;
  x: number;
  y: number;
  angle: number;
}

export interface TerrainPiece extends LevelPiece {
  elevation: number;
}

export interface HordeLevel {
  bounds: Bounds;
  obstacles: LevelPiece[];
  /** At elevations 1 to 5, over ground at 0. Pieces may reach past the bounds. */
  terrain: TerrainPiece[];
  /** For the walkers: one level is a step, and two or more are a cliff. */
  maxStep: number;
}

const piecesPerArea = 2000 / 400 ** 2; // per m²
const levels = 5;
/** Each tier of a hill is narrower than the one below by this share of the foot. */
const taper = 0.17;

/** Anticlockwise on a circle, and so convex. */
function roundPolygon(random: Random, corners: number, radius: number): SceneShape {
  const points = Array.from({ length: corners }, (_, corner) => {
    const angle = (2 * Math.PI * (corner + between(random, -0.25, 0.25))) / corners;
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
  return { type: 'polygon', points: points.flat() };
}

function obstacle(random: Random, side: number, isBox: boolean): LevelPiece {
  const size = (): number => between(random, 1, 3);
  const shape: SceneShape = isBox
    ? { type: 'box', width: size(), height: size() }
    : roundPolygon(random, Math.floor(between(random, 3, 8)), size() / 2);
  return { type: 'static', shape, x: side * random(), y: side * random(), angle: between(random, -Math.PI, Math.PI) };
}

/** The tiers shift to one side. Past a lean of 1 they overhang the foot there: a cliff, with stairs at its back. */
function hill(random: Random, side: number): TerrainPiece[] {
  const [x, y] = [side * random(), side * random()];
  const radius = between(random, 5, 12);
  const facing = between(random, -Math.PI, Math.PI);
  const lean = between(random, 0.5, 1.5);
  return Array.from({ length: levels }, (_, tier) => {
    const inset = radius * taper * tier;
    return {
      type: 'static',
      shape: roundPolygon(random, Math.floor(between(random, 6, 9)), radius - inset),
      x: x + lean * inset * Math.cos(facing),
      y: y + lean * inset * Math.sin(facing),
      angle: between(random, -Math.PI, Math.PI),
      elevation: tier + 1,
    };
  });
}

/**
 * A square level from (0, 0) to (side, side), as plain data: each piece goes to `world.add` as it is. Per 400 x 400 it
 * has 2,000 obstacles, half boxes and half polygons of size 1 to 3, and 2,000 pieces of terrain in hills of five tiers.
 * No place is kept clear, so look for a free one before putting a body down.
 */
export function hordeLevel(seed = 1, side = 400): HordeLevel {
  const random = seededRandom(seed);
  const count = Math.round(piecesPerArea * side ** 2);
  const obstacles = Array.from({ length: count }, (_, i) => obstacle(random, side, i % 2 === 0));
  const hills = Array.from({ length: Math.ceil(count / levels) }, () => hill(random, side));
  const bounds = { minX: 0, minY: 0, maxX: side, maxY: side };
  return { bounds, obstacles, terrain: hills.flat().slice(0, count), maxStep: 1 };
}
