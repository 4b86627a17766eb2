// Pits of balls in pixels, y down, and what is measured of them.
import { seeded } from './every-feature.js';
import { scree } from './support.js';

export const pixelGravity = { x: 0, y: 980 };
const pitch = 8.2;

/** Balls on a jittered lattice, from the floor at y = 0 up. Returns their ids. */
export function fill(world, { count, width, left = 0, seed = 1, radii = [2, 4], body = {} }) {
  const random = seeded(seed * 7919);
  const columns = Math.floor(width / pitch);
  const each = (make) => Array.from({ length: count }, (_, i) => make(i));
  const jitter = () => 0.2 * (random() - 0.5);
  const x = each((i) => left + ((i % columns) + 0.5) * pitch + jitter());
  const y = each((i) => -(Math.floor(i / columns) + 0.5) * pitch + jitter());
  return world.addCircles({ x, y, radius: each(() => radii[0] + (radii[1] - radii[0]) * random()) }, body);
}

export function createBin(width, options = {}) {
  const bounds = { minX: 0, maxX: width, minY: -Infinity, maxY: 0 };
  return scree.createWorld({ gravity: pixelGravity, bounds, ...options });
}

export function createPit(balls, options) {
  const world = createBin(balls.width, options);
  fill(world, balls);
  return world;
}

/** The discs' area, and the mean height and the mean distance from x = 0 of that area. */
export function momentsOf({ positions, radii }) {
  let [area, height, spread] = [0, 0, 0];
  radii.forEach((radius, i) => {
    const disc = Math.PI * radius * radius;
    area += disc;
    height -= disc * positions[2 * i + 1];
    spread += disc * Math.abs(positions[2 * i]);
  });
  return { area, height: height / area, spread: spread / area };
}

/** A level pile is twice as high as its centre of area. Rigid discs pack to about 0.82. */
export function packingOf(world, width) {
  const { area, height } = momentsOf(world);
  return area / (2 * height * width);
}

export const rmsSpeedOf = (world) => Math.sqrt(world.velocities.reduce((sum, v) => sum + v * v, 0) / world.count);
