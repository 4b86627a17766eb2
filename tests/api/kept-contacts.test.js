// Pairs, manifolds and batches last from step to step. That must not show.
import { load } from 'scree2d';
import { describe, expect, test } from 'vitest';
import { box, capsule, times } from './figures.js';
import { createPit, fill, pixelGravity } from './pits.js';
import { broadPhases, circle, dt, overlaps, run, scree } from './support.js';

const width = 400;
const shapes = [box(6, 5), capsule(3, 2), circle(3), [box(6, 2), box(2, 5, { x: 2 })]];

/** Deep enough for more substeps, with sand, polygons and a stir now and then. */
function createMixedPit(engine, options) {
  const bounds = { minX: 0, maxX: width, minY: -Infinity, maxY: 0 };
  const world = engine.createWorld({ gravity: pixelGravity, bounds, ...options });
  fill(world, { count: 1200, width }).forEach((id, i) => {
    if (i % 5 === 0) world.set(id, { shape: shapes[(i / 5) % shapes.length], density: 4 });
    if (i % 3 === 0) world.set(id, { rollingResistance: 0.3 });
  });
  return world;
}

function advance(world, step) {
  if (step % 130 === 129) world.set(world.idAt(step), { y: -300, vy: 400 });
  if (step === 200) world.remove(world.idAt(7));
  world.step(dt);
}

function historyOf(world, reopen = () => world) {
  return times(300, (step) => {
    advance(world, step);
    const record = [world.hash(), world.stats().substeps];
    if (step % 17 === 0) world = reopen(world);
    return record;
  });
}

describe('a pile gives the same bits', () => {
  const expected = historyOf(createMixedPit(scree));

  test('while its substeps change', () => {
    expect(new Set(expected.map(([, substeps]) => substeps)).size).toBeGreaterThan(2);
  });

  test.each(broadPhases.slice(1))('with the broad phase %s', (broadPhase) => {
    const [world, reference] = [createMixedPit(scree, { broadPhase }), createMixedPit(scree)];
    for (let step = 0; step < 300; step++) for (const each of [world, reference]) advance(each, step);
    expect(world.positions).toEqual(reference.positions);
    expect(world.velocities).toEqual(reference.velocities);
  });

  test('when it is restored from snapshots on the way', () => {
    const reopen = (world) => {
      const restored = scree.createWorld();
      restored.restore(world.snapshot());
      world.dispose();
      return restored;
    };
    expect(historyOf(createMixedPit(scree), reopen)).toEqual(expected);
  });

  test('on two threads', async () => {
    const threaded = await load({ threads: 2 });
    const [world, reference] = [threaded, scree].map((engine) => {
      const bounds = { minX: 0, maxX: 3000, minY: -Infinity, maxY: 0 };
      const made = engine.createWorld({ gravity: pixelGravity, bounds });
      fill(made, { count: 20_000, width: 3000, body: { rollingResistance: 0.1 } });
      run(made, 150);
      return made;
    });
    expect(reference.stats().substeps).toBeGreaterThan(4);
    expect(world.hash()).toBe(reference.hash());
  });
});

test.each([1, 2, 3])('a loaded pile reports the pairs that touch, and no wider ones (start %i)', (seed) => {
  const world = createPit({ count: 1000, width: 120, seed }, { sleep: false });
  run(world, 420);
  expect(world.stats().substeps).toBeGreaterThan(8);
  const key = (i, j) => Math.min(i, j) * world.count + Math.max(i, j);
  const keysWithin = (scale) =>
    new Set(
      overlaps(
        world.positions,
        world.radii.map((radius) => radius * scale),
      ).map(([i, j]) => key(i, j)),
    );
  const [touching, near] = [keysWithin(0.999), keysWithin(1.03)];
  const reported = new Set();
  for (let i = 0; i < world.count; i++) {
    for (const { b } of world.contacts(world.idAt(i))) if (b !== 0) reported.add(key(i, world.indexOf(b)));
  }
  expect([...touching].filter((pair) => !reported.has(pair))).toEqual([]);
  expect([...reported].filter((pair) => !near.has(pair))).toEqual([]);
});

test.each([0.5, 2, 20])('a box that creeps at %f a second off a ledge falls when its centre has passed', (speed) => {
  const world = scree.createWorld({ gravity: pixelGravity, sleep: false });
  world.add({ type: 'static', shape: box(200, 20), x: -100, y: 10, friction: 0 });
  const crate = world.add({ shape: box(40, 40), x: -5, y: -20, vx: speed, friction: 0 });
  run(world, Math.floor(4 / speed / dt));
  expect(Math.abs(world.get(crate).angle)).toBeLessThan(0.01);
  run(world, Math.ceil(2 / speed / dt) + 120);
  expect(world.get(crate).y).toBeGreaterThan(50);
});
