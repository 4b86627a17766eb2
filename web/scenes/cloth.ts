import { seededRandom, shuffle } from './random.js';
import { emptyBodies, type Scene } from './scene.js';

export const clothPitch = 0.5; // m
const maxSideBodies = 100;

export interface ClothScene extends Scene {
  /** The top row, which is static. */
  pinned: number[];
  /** Rods of length `clothPitch`, between neighbours in a row or a column. Two pinned bodies need none. */
  links: [a: number, b: number][];
}

/** Of the largest square within so many bodies. */
export const clothSide = (maxBodies: number): number => Math.min(Math.floor(Math.sqrt(maxBodies)), maxSideBodies);

/** A square of circles that hangs in open space. The seed changes only the order of its bodies and links. */
export function cloth(maxBodies: number, seed = 1): ClothScene {
  const random = seededRandom(seed);
  const side = clothSide(maxBodies);
  const count = side * side;
  const bodyAt = Float32Array.from({ length: count }, (_, place) => place);
  shuffle([bodyAt], random);

  const bodies = emptyBodies(count);
  const inOrder: ClothScene['links'] = [];
  bodyAt.forEach((body, place) => {
    const [column, row] = [place % side, Math.floor(place / side)];
    bodies.x[body] = column * clothPitch;
    bodies.y[body] = (side - 1 - row) * clothPitch;
    bodies.radius[body] = 0.2;
    if (row > 0) inOrder.push([bodyAt[place - side], body]);
    if (row > 0 && column > 0) inOrder.push([bodyAt[place - 1], body]);
  });
  const order = Float32Array.from(inOrder.keys());
  shuffle([order], random);
  return {
    ...bodies,
    count,
    pinned: [...bodyAt.subarray(0, side)],
    links: Array.from(order, (link) => inOrder[link]),
    bounds: { minX: -Infinity, minY: -Infinity, maxX: Infinity, maxY: Infinity },
    gravity: 10,
    friction: 0.3,
    restitution: 0,
    unitsPerMetre: 1,
  };
}
