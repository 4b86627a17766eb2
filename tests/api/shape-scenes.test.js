// The benchmark's scenes of polygons, links and terrain keep their quality.
import { expect, test } from 'vitest';
import { contests } from '../../web/bench/contests/index.js';
import { depthOf, placeAll, roundingOf } from '../../web/bench/geometry.js';
import { createShapeWorld } from '../../web/scenes/shape-scene.js';
import { qualityAfter, recordSteps, startTrial } from '../bench/support.js';
import { broadPhases, dt, scree } from './support.js';

const { cloth, horde, mixed, pyramid, triggers } = contests;

test('a mixed pile rests as in Box2D', async () => {
  const scene = mixed.makeScene(1500, 1);
  const quality = await qualityAfter('mixed', 'wasm', scene, 600);
  const box2d = await qualityAfter('mixed', 'box2d', scene, 600);
  expect(Math.min(quality.overlappingPairs, box2d.overlappingPairs)).toBeGreaterThanOrEqual(30);
  expect(mixed.shortfalls(quality, { box2d })).toEqual([]);
});

test('a pyramid with 100 boxes in its base stands still', async () => {
  const quality = await qualityAfter('pyramid', 'wasm', pyramid.makeScene(5050, 1), 600);
  expect(quality.meanHeight).toBeGreaterThanOrEqual(33);
  expect(quality.escaped).toBe(0);
  expect(quality.rmsSpeed).toBeLessThanOrEqual(0.01);
});

test('no link of the full cloth stretches by more than 4%', async () => {
  const scene = cloth.makeScene(10_000, 1);
  const trial = recordSteps(await startTrial('cloth', 'wasm', scene, cloth.warmUpSteps), 120);
  expect(cloth.judge(scene, trial).worstStretch).toBeLessThanOrEqual(0.04);
  trial.dispose();
});

test.each([1, 2])(
  'in a small horde from seed %d, no walker ever enters an obstacle or crosses a cliff',
  async (seed) => {
    const scene = horde.makeScene(600, seed);
    const trial = recordSteps(await startTrial('horde', 'wasm', scene), horde.warmUpSteps + 120);
    expect(horde.judge(scene, trial)).toMatchObject({ inObstacles: 0, forbiddenClimbs: 0, escaped: 0 });
    trial.dispose();
  },
);

/** The pairs of which `begun` has the wrong idea, by a loop over all of them. */
function misjudged(scene, placed, begun) {
  const rounding = roundingOf(scene);
  const wrong = new Set(begun);
  for (let a = 0; a < scene.count; a++) {
    for (let b = a + 1; b < scene.count; b++) {
      if (Math.abs(placed[a].x - placed[b].x) > 41 || Math.abs(placed[a].y - placed[b].y) > 41) continue;
      const depth = depthOf(placed[a], placed[b]);
      if (depth >= -rounding && !wrong.delete(`${a} ${b}`) && depth > rounding) wrong.add(`${a} ${b}`);
    }
  }
  return [...wrong];
}

test.each([
  [300, 180, 1],
  [3000, 61, 15],
])('%d triggers give the events of brute force on every broad phase', (count, steps, checkEvery) => {
  const scene = triggers.makeScene(count, 1);
  const worlds = broadPhases.map((broadPhase) => createShapeWorld(scree, scene, { broadPhase }));
  const begun = new Set();
  for (let step = 0; step < steps; step++) {
    const before = placeAll(scene, worlds[0]);
    const [events, ...others] = worlds.map((world) => {
      world.step(dt);
      return world.events().map(({ type, tagA, tagB }) => ({ type, pair: `${tagA} ${tagB}`, atEdge: tagB < 0 }));
    });
    for (const other of others) expect(other).toEqual(events);
    for (const { type, pair } of events.filter(({ atEdge }) => !atEdge)) {
      expect(begun.delete(pair)).toBe(type === 'end');
      if (type === 'begin') begun.add(pair);
    }
    if (step % checkEvery === 0) expect(misjudged(scene, before, begun)).toEqual([]);
  }
  expect(begun.size).toBeGreaterThan(count / 2);
});

test('among 3,000 triggers, every index makes 50 times fewer pair tests than brute force', () => {
  const scene = triggers.makeScene(3000, 1);
  const pairTestsOn = (broadPhase) => {
    const world = createShapeWorld(scree, scene, { broadPhase });
    let tests = 0;
    for (let step = 0; step < 30; step++) {
      world.step(dt);
      tests += world.stats().pairTests / 30;
    }
    return tests;
  };
  const brute = pairTestsOn('brute');
  expect(brute).toBeCloseTo((3000 * 2999) / 2);
  for (const index of ['grid', 'quadtree', 'bvh']) expect(pairTestsOn(index), index).toBeLessThanOrEqual(brute / 50);
});
