import { describe, expect, test } from 'vitest';
import { box, capsule, everyShape, polygon, times } from './figures.js';
import { boxOf, coresOf } from './oracle.js';
import { addBall, broadPhases, circle, down, dt, expectNear, floor, run, scree } from './support.js';

const near = (value) => expect.closeTo(value, 2);
const pairsIn = (contacts) => contacts.map(({ a, b }) => [a, b]);

describe.each(broadPhases)('on %s', (broadPhase) => {
  function stack() {
    const world = scree.createWorld({ broadPhase, gravity: down, bounds: floor });
    const [top, bottom, middle] = [
      [circle(0.5), 2.5],
      [box(1, 1), 0.5],
      [capsule(1, 0.5), 1.5],
    ].map(([shape, y], i) => world.add({ shape, y, mass: 6, tag: i + 1 }));
    run(world, 120);
    return { world, top, bottom, middle };
  }

  test('contacts come by pair, point from a to b and carry the weight above them', () => {
    const { world, top, bottom, middle } = stack();
    const carrying = (count) => ({ impulse: near(count * 6 * 10 * dt), sensor: false, nx: near(0) });
    expect(world.contacts()).toMatchObject([
      { a: top, b: middle, tagA: 1, tagB: 3, ny: near(-1), x: near(0), ...carrying(1) },
      { a: bottom, b: 0, tagA: 2, tagB: -1, ny: near(-1), x: near(0), ...carrying(3) },
      { a: bottom, b: middle, tagA: 2, tagB: 3, ny: near(1), x: near(0), ...carrying(2) },
    ]);
    world.contacts().forEach(({ y }, i) => expectNear(y, [2, 0, 1][i], 0.02));
    expect(world.contacts(middle)).toMatchObject([
      { a: middle, b: top, tagA: 3, tagB: 1, ny: near(1), ...carrying(1) },
      { a: middle, b: bottom, tagA: 3, tagB: 2, ny: near(-1), ...carrying(2) },
    ]);
    expect(world.events()).toEqual([]);
  });

  test.each([false, true])('those of a removed body go, and its successor has none (read before: %s)', (isRead) => {
    const { world, top, bottom, middle } = stack();
    if (isRead) world.contacts();
    world.remove(top);
    const successor = addBall(world, 0.5, { y: 2.5 });
    expect(pairsIn(world.contacts())).toEqual([
      [bottom, 0],
      [bottom, middle],
    ]);
    expect(world.contacts(successor)).toEqual([]);
    expect(pairsIn(world.contacts(middle))).toEqual([[middle, bottom]]);
  });

  test('they are those of the last step, however the bodies were changed since', () => {
    const [{ world, top, bottom, middle }, untouched] = [stack(), stack().world];
    world.set(top, { type: 'static', x: 50 });
    world.set(bottom, { shape: circle(0.1) });
    world.set(middle, { type: 'kinematic', sensor: true });
    times(200, (i) => world.add({ shape: box(1, 1), x: i }));
    world.broadPhaseCells();
    expect(world.contacts()).toEqual(untouched.contacts());
  });
});

test.each(everyShape)('the ground gives a resting %s its weight, at any step and substeps', (_, shape) => {
  for (const [step, substeps] of [
    [dt, 4],
    [dt / 2, 1],
    [2 * dt, 8],
  ]) {
    const world = scree.createWorld({ gravity: down, substeps });
    const ground = world.add({ type: 'static', shape: box(100, 2), y: -1 });
    const id = world.add({ shape, y: 0.8, mass: 3 });
    times(300, () => world.step(step));
    const contacts = world.contacts(id);
    expect(contacts).toMatchObject([{ a: id, b: ground, ny: near(-1) }]);
    expectNear(contacts[0].impulse / step, 30, 0.3);
    expectNear(contacts[0].y, 0, 0.02);
    const [minX, , maxX] = boxOf(coresOf(world.get(id)));
    expectNear(contacts[0].x, (minX + maxX) / 2, (maxX - minX) / 2);
  }
});

test.each([
  ['the bounds', (world) => world.configure({ bounds: { ...floor, maxX: 0 } })],
  ['one polygon', (world) => world.add({ type: 'static', shape: polygon([0, 0, -5, 0, -5, -1, 1, -1, 1, 5, 0, 5]) })],
  ['two shapes', (world) => world.add({ type: 'static', shape: [box(9, 1, { y: -0.5 }), box(1, 9, { x: 0.5 })] })],
])('a body pushed into a corner of %s has both normals and one begin', (_, build) => {
  for (const shape of [box(1, 1), circle(0.5)]) {
    const world = scree.createWorld({ gravity: { x: 5, y: -10 } });
    build(world);
    const id = world.add({ shape, x: -1, y: 0.5, mass: 6, friction: 0, events: true });
    const types = [];
    run(world, 120, () => types.push(...world.events().map(({ type }) => type)));
    expect(types).toEqual(['begin']);
    expect(world.contacts(id).toSorted((p, q) => p.nx - q.nx)).toMatchObject([
      { nx: near(0), ny: near(-1), impulse: near(1) },
      { nx: near(1), ny: near(0), impulse: near(0.5) },
    ]);
  }
});

test('an overlap is listed without an impulse, and a near miss is not listed', () => {
  const world = scree.createWorld();
  const zone = world.add({ shape: box(2, 2), sensor: true });
  const id = addBall(world, 1, { y: 1.75 });
  world.add({ shape: box(2, 2), y: 3.751 });
  expect(world.contacts()).toEqual([]);
  world.step(dt);
  expect(world.contacts(id)).toMatchObject([{ a: id, b: zone, sensor: true, impulse: 0, ny: -1, depth: near(0.25) }]);
});
