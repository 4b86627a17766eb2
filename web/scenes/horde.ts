import { type HordeLevel, hordeLevel } from './horde-level.js';
import { between, seededRandom, shuffle } from './random.js';
import { emptyBodies, type Scene } from './scene.js';
import { boundingRadius } from './shape-scene.js';

/** Its bodies are the walkers. */
export interface HordeScene extends Scene {
  level: HordeLevel;
  bulletCount: number;
  /** In each step. */
  rayCount: number;
  seed: number;
}

const walkerRadius = 0.4; // m
/** Each walker starts somewhere in a square cell of its own, of about this side. */
const minPitchMetres = 1;

/** The cells that no obstacle's bounding circle meets, by their numbers row by row. */
function freeCells({ obstacles }: HordeLevel, columns: number, pitch: number): Float32Array {
  const isTaken = new Uint8Array(columns * columns);
  const cellOf = (at: number): number => Math.min(Math.max(Math.floor(at / pitch), 0), columns - 1);
  for (const { shape, x, y } of obstacles) {
    const reach = boundingRadius(shape);
    for (let row = cellOf(y - reach); row <= cellOf(y + reach); row++) {
      isTaken.fill(1, row * columns + cellOf(x - reach), row * columns + cellOf(x + reach) + 1);
    }
  }
  return Float32Array.from(isTaken.keys()).filter((cell) => !isTaken[cell]);
}

/** Walkers spread over the whole level. Per 20,000 it is 400 x 400, with 1,000 bullets and 100 rays a step. */
export function horde(count: number, seed = 1): HordeScene {
  const share = count / 20_000;
  const side = 400 * Math.sqrt(share);
  const level = hordeLevel(seed, side);
  // Not the level's own sequence.
  const random = seededRandom(~seed);
  const columns = Math.floor(side / minPitchMetres);
  const pitch = side / columns;
  const cells = freeCells(level, columns, pitch);
  shuffle([cells], random);

  const walkers = emptyBodies(count);
  const inCell = (line: number): number => line * pitch + between(random, walkerRadius, pitch - walkerRadius);
  for (let i = 0; i < count; i++) {
    walkers.x[i] = inCell(cells[i] % columns);
    walkers.y[i] = inCell(Math.floor(cells[i] / columns));
    walkers.radius[i] = walkerRadius;
  }
  return {
    ...walkers,
    count,
    level,
    bulletCount: Math.ceil(count / 20),
    rayCount: Math.ceil(count / 200),
    seed,
    bounds: level.bounds,
    gravity: 0,
    friction: 0.3,
    restitution: 0,
    unitsPerMetre: 1,
  };
}
