// A concave polygon must act as its outline does, whatever parts it is split into.
import { expect, test } from 'vitest';
import { between, seededRandom } from '../../web/scenes/random.js';
import { box, capsule, everyShape, polygon, radial, skyline, times } from './figures.js';
import { boxOf, coresOf, gapBetween } from './oracle.js';
import { circle, down, expectNear, run, scree } from './support.js';

const movers = [
  ['box', box(0.8, 0.8)],
  ['circle', circle(0.4)],
  ['capsule', capsule(1, 0.4)],
];
// Flat on top, with teeth below and a post at each end: the teeth put seams just under the surface.
const teeth = times(49, (i) => [49 - i, i % 2 ? -0.05 : -2]).flat();
const track = polygon([-1, 3, 0, 3, 0, 0, 50, 0, 50, 3, 51, 3, 51, -2, ...teeth, -1, -2]);

test.each(movers)('a %s slides over the seams without a hop', (_, shape) => {
  const world = scree.createWorld({ gravity: down });
  world.add({ type: 'static', shape: track });
  const id = world.add({ shape, x: 2, y: 0.4, vx: 5, friction: 0 });
  run(world, 480, () => {
    const { y, vx, spin } = world.get(id);
    for (const error of [y - 0.4, vx - 5, spin]) expectNear(error, 0, 0.01);
  });
});

test.each(movers)('a %s slides off a shelf into the corner, and stops there', (_, shape) => {
  const world = scree.createWorld({ gravity: { x: 3, y: -10 } });
  world.add({ type: 'static', shape: polygon(skyline([2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 9])) });
  const id = world.add({ shape, x: 1, y: 2.4, friction: 0, fixedRotation: true });
  run(world, 300);
  const [, minY, maxX] = boxOf(coresOf(world.get(id)));
  expectNear(minY, 1, 0.01);
  expectNear(maxX, 11, 0.01);
});

// A body of several parts can straddle a wall, and is then pushed both ways.
const convexShapes = everyShape.filter(([name]) => !/concave|hammer/.test(name));

test.each(convexShapes)('a %s that starts inside one gets out', (_, shape) => {
  const random = seededRandom(10);
  const hosts = [
    radial(10, (i) => (i % 2 ? 2.5 : 6)),
    skyline([6, 6, 6, 3, 3, 3, 3, 6, 6, 6]).map((v, i) => v - (i % 2 ? 1.5 : 5)),
  ];
  const stuck = [];
  for (let round = 0; round < 20; round++) {
    const world = scree.createWorld();
    const host = { type: 'static', shape: polygon(hosts[round % 2]) };
    const def = { shape, x: between(random, -2, 2), y: between(random, -1, 1), angle: between(random, -3, 3) };
    world.add(host);
    const id = world.add(def);
    run(world, 300);
    if (gapBetween(coresOf(host), coresOf(world.get(id))) < -0.02) stuck.push(round);
    world.dispose();
  }
  expect(stuck).toEqual([]);
});

test('a valley holds a box that stands on its corner', () => {
  const world = scree.createWorld({ gravity: down });
  world.add({ type: 'static', shape: polygon([-4, -2, 4, -2, 4, 2, 0, 0, -4, 2]) });
  const id = world.add({ shape: box(1, 1), y: 1, angle: Math.PI / 4, fixedRotation: true });
  run(world, 200);
  expectNear(world.get(id).y, Math.SQRT1_2, 0.01);
});

test.each(everyShape)('a %s dropped on rough ground rests on it, not in it', (_, shape) => {
  const random = seededRandom(12);
  const sunk = times(40, (round) => round).filter(() => {
    const world = scree.createWorld({ gravity: down });
    const hills = times(11, (i) => [i - 5, i % 10 ? 1.5 * random() : 9]).flat();
    const ground = { type: 'static', shape: polygon([-5, -3, ...hills, 5, -3]) };
    world.add(ground);
    const id = world.add({ shape, x: between(random, -2, 2), y: 3, angle: between(random, -3, 3) });
    run(world, 240);
    const gap = gapBetween(coresOf(ground), coresOf(world.get(id)));
    world.dispose();
    return gap < -0.03;
  });
  expect(sunk).toEqual([]);
});
