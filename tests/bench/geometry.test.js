import { expect, test } from 'vitest';
import { depthOf, forEachNearPair, place, placeAll, raycastFraction } from '../../web/bench/geometry.js';
import { rays } from '../../web/scenes/rays.js';

const circle = (x, y) => place({ type: 'circle', radius: 1 }, x, y, 0);
const square = (x, y, angle = 0) => place({ type: 'box', width: 2, height: 2 }, x, y, angle);
const wedge = (x, y, angle = 0) => place({ type: 'polygon', points: [0, 0, 4, 0, 0, 3] }, x, y, angle);

test.each([
  ['circles', circle(0, 0), circle(0.9, 1.2), 0.5],
  ['circles on one spot', circle(3, 3), circle(3, 3), 2],
  ['a circle on a face', square(0, 0), circle(0.5, 1.75), 0.25],
  ['a circle on a corner', square(0, 0), circle(1.3, 1.4), 0.5],
  ['a circle off a corner, within both faces', square(0, 0), circle(1.9, 1.9), 1 - 0.9 * Math.SQRT2],
  ['a corner in a face', square(0, 0), square(2, 0, Math.PI / 4), Math.SQRT2 - 1],
  ['a circle off a slope', wedge(0, 0), circle(2 + 0.6 * 2, 1.5 + 0.8 * 2), -1],
  ['a wedge turned from +x to +y', wedge(0, 0, Math.PI / 2), square(0, 4.5), 0.3 + 0.2],
])('the depth of %s', (_, a, b, depth) => {
  expect(depthOf(a, b)).toBeCloseTo(depth, 9);
  expect(depthOf(b, a)).toBeCloseTo(depth, 9);
});

test.each([
  ['a circle off its centre', circle(5, 0.6), 0, 0.42],
  ['a grown circle', circle(5, 0), 0.5, 0.35],
  ['a corner', square(5, 0, Math.PI / 4), 0, (5 - Math.SQRT2) / 10],
  ['a shrunk square', square(5, 0), -0.5, 0.45],
  ['the shape that it starts in', square(0, 0), 0, 0],
  ['a square beside it', square(5, 1.1), 0, Infinity],
  ['a circle behind it', circle(-2, 0), 0, Infinity],
  ['a square past its end', square(11.1, 0), 0, Infinity],
])('a ray from (0, 0) to (10, 0) and %s', (_, shape, margin, fraction) => {
  expect(raycastFraction(shape, 0, 0, 10, 0, margin)).toBeCloseTo(fraction, 9);
});

test('the near pairs hold every overlap that a loop over all pairs finds, once', () => {
  const scene = rays(400);
  const states = { positions: [...scene.x].flatMap((x, i) => [x, scene.y[i]]), angles: scene.angle };
  const placed = placeAll(scene, states);
  const expected = placed.flatMap((a, i) => placed.flatMap((b, j) => (i < j && depthOf(a, b) > 0 ? `${i} ${j}` : [])));
  const found = [];
  forEachNearPair(scene, states, (a, b, depth) => depth > 0 && found.push(`${a} ${b}`));
  expect(expected.length).toBeGreaterThan(100);
  expect(found.sort()).toEqual(expected.sort());
});
