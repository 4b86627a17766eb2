import { between, seededRandom, shuffle } from './random.js';
import { emptyBodies, type Scene } from './scene.js';

export const pitWidth = 1920; // px
const floorY = 1080; // px
const pitch = 8.2; // px
/** The most that keeps two of the largest balls apart. */
const jitter = 0.1; // px

/** A ball pit in pixels, with y down and no lid. The balls start on a lattice from the floor up. */
export function pit(count: number, seed = 1, width = pitWidth): Scene {
  const random = seededRandom(seed);
  const columns = Math.floor(width / pitch);
  const left = (width - columns * pitch) / 2;
  const bodies = emptyBodies(count);
  for (let i = 0; i < count; i++) {
    bodies.x[i] = left + ((i % columns) + 0.5) * pitch + between(random, -jitter, jitter);
    bodies.y[i] = floorY - (Math.floor(i / columns) + 0.5) * pitch + between(random, -jitter, jitter);
    bodies.radius[i] = between(random, 2, 4);
  }
  shuffle([bodies.x, bodies.y, bodies.radius], random);
  const bounds = { minX: 0, minY: -Infinity, maxX: width, maxY: floorY };
  return { ...bodies, count, bounds, gravity: -980, friction: 0.3, restitution: 0, unitsPerMetre: 100 };
}
