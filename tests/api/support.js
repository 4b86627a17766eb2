import { load, ScreeError } from 'scree2d';
import { expect } from 'vitest';

export const scree = await load();
export const dt = 1 / 60;
export const down = { x: 0, y: -10 };
export const floor = { minX: -Infinity, minY: 0, maxX: Infinity, maxY: Infinity };
export const broadPhases = ['grid', 'quadtree', 'bvh', 'brute'];

export const circle = (radius) => ({ type: 'circle', radius });

/** Without friction, unless it is given. */
export const addBall = (world, radius, def = {}) => world.add({ shape: circle(radius), friction: 0, ...def });

export function run(world, steps, each = () => {}) {
  for (let step = 0; step < steps; step++) {
    world.step(dt);
    each(step);
  }
}

export function expectNear(actual, expected, tolerance) {
  expect(Math.abs(actual - expected), `${actual} is not within ${tolerance} of ${expected}`).toBeLessThanOrEqual(
    tolerance,
  );
}

export function errorOf(call) {
  try {
    call();
  } catch (error) {
    return error;
  }
  return undefined;
}

export function expectError(call, code, message = /./) {
  const error = errorOf(call);
  expect(error, String(call)).toBeInstanceOf(ScreeError);
  expect(error.code, error.message).toBe(code);
  expect(error.message).toMatch(message);
}

/** [i, j] with i < j, of the circles that overlap: a plain loop over all of them. */
export function overlaps(positions, radii) {
  const pairs = [];
  for (let i = 0; i < radii.length; i++) {
    for (let j = i + 1; j < radii.length; j++) {
      const dx = positions[2 * i] - positions[2 * j];
      const dy = positions[2 * i + 1] - positions[2 * j + 1];
      if (dx * dx + dy * dy < (radii[i] + radii[j]) ** 2) pairs.push([i, j]);
    }
  }
  return pairs;
}
