// The scenes are as described, every engine gets them as they are, and the judges notice what is wrong.
import { describe, expect, test } from 'vitest';
import { contests } from '../../web/bench/contests/index.js';
import { place, raycastFraction } from '../../web/bench/geometry.js';
import { expectNear } from '../api/support.js';
import { qualityAfter, startTrial } from './support.js';

const { mixed, pyramid, triggers, rays } = contests;
const interleave = (a, b) => [...a].flatMap((value, i) => [value, b[i]]);
const stillTrial = (scene, y = scene.y) => ({
  read: () => ({ positions: interleave(scene.x, y), velocities: interleave(scene.vx, scene.vy) }),
});

test.each([
  ['mixed', 13, 78],
  ['triggers', 1200, 800],
  ['rays', 16 * Math.sqrt(3), 16 * Math.sqrt(3)],
])('%s has a third of each shape, follows its seed, and is shuffled', (name, width, height) => {
  const make = (seed) => contests[name].makeScene(300, seed);
  const { shapes, bounds, y } = make(1);
  expect(['circle', 'box', 'polygon'].map((kind) => shapes.filter(({ type }) => type === kind).length)).toEqual([
    100, 100, 100,
  ]);
  expectNear(bounds.maxX, width, 1e-9);
  expectNear(bounds.maxY, height, 1e-9);
  expect(make(1).y).toEqual(y);
  expect(make(2).y).not.toEqual(y);
  expectNear(y.filter((value, i) => value < y[i - 1] - 1).length, 140, 25);
});

describe('stacks', () => {
  test.each([
    [10, 10, 1.5],
    [5049, 4950, 99.5 / 3],
    [5050, 5050, 33.5],
    [10_000, 5050, 33.5],
  ])('%d bodies give a pyramid of %d, which stands until it sinks by 1.5%%', (bodies, count, height) => {
    const scene = pyramid.makeScene(bodies, 1);
    const sunkTo = (share) =>
      pyramid.judge(
        scene,
        stillTrial(
          scene,
          scene.y.map((y) => y * share),
        ),
      );
    expect([scene.count, pyramid.countFor(bodies)]).toEqual([count, count]);
    expectNear(sunkTo(1).meanHeight, height, 1e-9);
    expect(pyramid.shortfalls(sunkTo(33.01 / 33.5))).toEqual([]);
    expect(pyramid.shortfalls(sunkTo(32.99 / 33.5))).toEqual([expect.stringMatching(/does not stand/)]);
  });

  test('overlap in mixed is among circles, and depth among all', () => {
    const scene = { ...mixed.makeScene(4, 1), x: [5, 20, 20, 5.81], y: [1, 1, 1.65, 1] };
    scene.bounds = { minX: 0, minY: 0, maxX: 30, maxY: 30 };
    // Circles 0.81 apart, and a triangle whose base is 0.03 into a square.
    const quality = mixed.judge(scene, stillTrial(scene));
    expect(quality.overlappingPairs).toBe(1);
    expectNear(quality.meanOverlap, 0.09 / 0.45, 1e-6);
    expectNear(quality.meanDepth, (0.09 + 0.03) / 2, 1e-6);
  });

  test("mixed is held to Box2D's height and overlap when it is in the run", () => {
    const box2d = { meanHeight: 10, meanOverlap: 0.01, overlappingPairs: 99, rmsSpeed: 0, escaped: 0 };
    const bad = { ...box2d, meanHeight: 9.79, meanOverlap: 0.0136, rmsSpeed: 0.051 };
    expect(mixed.shortfalls({ ...box2d, meanHeight: 10.19, meanOverlap: 0.0134 }, { box2d })).toEqual([]);
    expect(mixed.shortfalls(bad, { box2d }).join()).toMatch(/RMS speed.*mean height.*mean overlap/);
    expect(mixed.shortfalls(bad, {})).toEqual([expect.stringMatching(/RMS speed/)]);
  });

  test.each(['wasm', 'box2d', 'rapier', 'matter'])(
    'in %s each shape rests on the floor at its own height',
    async (engine) => {
      const bounds = { minX: 0, minY: 0, maxX: 12, maxY: 12 };
      const scene = {
        ...mixed.makeScene(3, 1),
        bounds,
        x: [2, 6, 10],
        y: [1, 1, 1],
        angle: [0, Math.PI / 2, (2 * Math.PI) / 3],
      };
      const { positions, angles } = (await startTrial('mixed', engine, scene, 120)).read();
      [0.45, 0.4, 0.28].forEach((height, i) => expectNear(positions[2 * i + 1], height, 0.02));
      [1, 2].forEach((i) => expectNear(angles[i], scene.angle[i], 0.05));
    },
  );
});

describe('triggers', () => {
  const scene = triggers.makeScene(60, 1);

  test.each(['wasm', 'box2d', 'rapier'])("%s's events are those of the exact check", async (engine) => {
    const quality = await qualityAfter('triggers', engine, scene, 300);
    expect(quality.checkedPairs).toBeGreaterThan(300);
    expect(triggers.shortfalls(quality)).toEqual([]);
  });

  test("Matter.js's events are nearly so: its circles are polygons", async () => {
    const quality = await qualityAfter('triggers', 'matter', scene, 300);
    expect(quality).toMatchObject({ unmatchedEvents: 0, escaped: 0 });
    expect(quality.wrongPairs).toBeLessThan(0.03 * quality.checkedPairs);
  });

  test.each(['wasm', 'box2d', 'rapier', 'matter'])('in %s the bodies are reflected at the edges', async (engine) => {
    const seconds = 5;
    const folded = (start, speed, side) => {
      const room = side - 40;
      const along = Math.abs(start - 20 + speed * seconds) % (2 * room);
      return 20 + Math.min(along, 2 * room - along);
    };
    const { positions } = (await startTrial('triggers', engine, scene, 60 * seconds)).read();
    for (let i = 0; i < scene.count; i++) {
      // Each of up to two bounces may be a step late, which costs twice that step's displacement.
      expectNear(positions[2 * i], folded(scene.x[i], scene.vx[i], scene.bounds.maxX), 7);
      expectNear(positions[2 * i + 1], folded(scene.y[i], scene.vy[i], scene.bounds.maxY), 7);
    }
  });

  test.each([
    ['lost', (trial) => trial.log.take(), /wrong about.*do not alternate/],
    ['made up', (trial) => trial.log.note(true, 0, 999), /^its events are wrong about 10 pairs/],
    ['a step off', (trial) => (trial.eventsDescribe = 'end'), /wrong about/],
  ])('events that are %s fall short', async (_, spoil, message) => {
    const trial = await startTrial('triggers', 'wasm', scene, 20);
    spoil(trial);
    expect(triggers.shortfalls(triggers.judge(scene, trial)).join()).toMatch(message);
  });
});

describe('rays', () => {
  const scene = rays.makeScene(300, 1);

  test('all are 20 long, and none starts in a shape', () => {
    const { x, y, dx, dy } = scene.rays;
    const placed = scene.shapes.map((shape, i) => place(shape, scene.x[i], scene.y[i], scene.angle[i]));
    const isAmiss = (_, i) =>
      Math.abs(Math.hypot(dx[i], dy[i]) - 20) > 1e-5 ||
      placed.some((shape) => raycastFraction(shape, x[i], y[i], dx[i], dy[i]) === 0);
    expect([x.length, x.filter(isAmiss).length]).toEqual([10_000, 0]);
  });

  test.each(['wasm', 'box2d', 'rapier'])('%s gives the hits of brute force', async (engine) => {
    const quality = await qualityAfter('rays', engine, scene, 1);
    expect(quality.hits).toBeGreaterThan(8000);
    expect(rays.shortfalls(quality)).toEqual([]);
  });

  test.each([
    ['is lost', () => null],
    ['names another body', (hit) => ({ ...hit, body: (hit.body + 1) % scene.count })],
    ['has another fraction', (hit) => ({ ...hit, fraction: hit.fraction + 0.001 })],
    ['has another point', (hit) => ({ ...hit, x: hit.x + 0.01 })],
    ['has its normal reversed', (hit) => ({ ...hit, nx: -hit.nx, ny: -hit.ny })],
  ])('a hit that %s falls short', async (_, spoil) => {
    const { hits } = await startTrial('rays', 'wasm', scene, 1);
    const spoilt = [0, 1, 2, 3, 4].find((ray) => hits.of(ray));
    const of = (ray) => (ray === spoilt ? spoil(hits.of(ray)) : hits.of(ray));
    expect(rays.shortfalls(rays.judge(scene, { hits: { of } }))).toEqual(['1 of 500 rays differ from brute force']);
  });
});
