import { expect, test } from 'vitest';
import { contests } from '../../web/bench/contests/index.js';
import { expectNear } from '../api/support.js';
import { recordSteps, startTrial } from './support.js';

const { cloth } = contests;
const engines = ['wasm', 'box2d', 'rapier'];

test.each([
  [10, 3],
  [9999, 99],
  [1_000_000, 100],
])('%d bodies give a shuffled square of side %d, linked to its neighbours and pinned at the top', (bodies, side) => {
  const { count, x, y, links, pinned } = cloth.makeScene(bodies, 1);
  expect([count, cloth.countFor(bodies)]).toEqual([side ** 2, side ** 2]);
  expect(new Set(links.map(String)).size).toBe((side - 1) * (2 * side - 1));
  expect(links.filter(([a, b]) => Math.hypot(x[a] - x[b], y[a] - y[b]) !== 0.5)).toEqual([]);
  expect(pinned.map((body) => y[body])).toEqual(new Array(side).fill((side - 1) / 2));
  expect(cloth.makeScene(bodies, 2).x).not.toEqual(x);
});

test.each(engines)('in %s a small cloth hangs from its top row', async (engine) => {
  const scene = cloth.makeScene(100, 1);
  const trial = recordSteps(await startTrial('cloth', engine, scene, 60), 10);
  const { worstStretch } = cloth.judge(scene, trial);
  expect(worstStretch).toBeGreaterThan(0);
  expect(worstStretch).toBeLessThan(0.01);
  for (const body of scene.pinned) expect(trial.read().positions[2 * body + 1]).toBe(4.5);
});

test.each(engines)('in %s circles that are not linked collide', async (engine) => {
  // The second falls on the first, which is pinned.
  const scene = { ...cloth.makeScene(4, 1), x: [0, 0, 5, 9], y: [0, 1, 0, 0], pinned: [0], links: [] };
  expectNear((await startTrial('cloth', engine, scene, 60)).read().positions[3], 0.4, 0.02);
});

test.each([
  [0.519, []],
  [0.521, ['a link stretches by 4.20%, which is more than 4%']],
  [NaN, [expect.stringMatching(/NaN/)]],
])('a link that is %d long in one step of three gives %j', (length, shortfalls) => {
  const frames = [0.5, 0.5, length, 0.5].map((x) => [0, 0, x, 0]);
  expect(cloth.shortfalls(cloth.judge({ links: [[0, 1]] }, { frames }))).toEqual(shortfalls);
});

test('a trial that recorded nothing does not pass', () => {
  expect(() => cloth.judge({ links: [] }, { frames: [] })).toThrow(/no step was recorded/);
});
