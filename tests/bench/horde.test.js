import { describe, expect, test } from 'vitest';
import { LevelOracle } from '../../web/bench/contests/horde/level-oracle.js';
import { playerAt } from '../../web/bench/contests/horde/trial.js';
import { contests } from '../../web/bench/contests/index.js';
import { hordeLevel } from '../../web/scenes/horde-level.js';
import { expectNear } from '../api/support.js';
import { recordSteps, startTrial } from './support.js';

const { horde } = contests;

test.each([
  [20_000, 400, 2000, 1000, 100],
  [5000, 200, 500, 250, 25],
  [10, Math.sqrt(80), 1, 1, 1],
])('%d walkers start clear of the obstacles, on a level in proportion', (count, side, pieces, bullets, rays) => {
  const { level, x, y, bulletCount, rayCount } = horde.makeScene(count, 1);
  const oracle = new LevelOracle(level);
  expectNear(level.bounds.maxX, side, 1e-9);
  expect([level.obstacles.length, level.terrain.length, bulletCount, rayCount]).toEqual([
    pieces,
    pieces,
    bullets,
    rays,
  ]);
  expect(x.filter((_, i) => oracle.isInObstacle({ x: x[i], y: y[i] }))).toHaveLength(0);
});

test('the level follows its seed, has five elevations with steps and cliffs, and can nearly all be reached', () => {
  const level = hordeLevel(1, 100);
  expect(hordeLevel(1, 100)).toEqual(level);
  expect(hordeLevel(2, 100)).not.toEqual(level);
  const oracle = new LevelOracle(level);
  const side = 200;
  const heights = Array.from({ length: side ** 2 }, (_, i) =>
    oracle.elevationAt({ x: (i % side) / 2, y: Math.floor(i / side) / 2 }),
  );
  const reached = new Set([heights.indexOf(0)]);
  let cliffs = 0;
  for (const cell of reached) {
    const beside = [-1, 1].map((step) => cell + step).filter((next) => Math.abs((next % side) - (cell % side)) === 1);
    for (const next of [...beside, cell - side, cell + side].filter((next) => next in heights)) {
      if (Math.abs(heights[next] - heights[cell]) > level.maxStep) cliffs++;
      else reached.add(next);
    }
  }
  expect([...new Set(heights)].sort()).toEqual([0, 1, 2, 3, 4, 5]);
  expectNear(heights.filter(Boolean).length / heights.length, 0.4, 0.1);
  expect(cliffs).toBeGreaterThan(500);
  expect(reached.size).toBeGreaterThan(0.95 * heights.length);
});

describe('the judge', () => {
  const square = (x, y, width, elevation) => ({
    shape: { type: 'box', width, height: width },
    x,
    y,
    angle: 0,
    elevation,
  });
  const bounds = { minX: 0, minY: 0, maxX: 20, maxY: 20 };
  const stairs = [square(4, 4, 4.04, 1), square(4, 4, 4.02, 2), square(4, 4, 4, 3)];
  const cliffs = [square(12, 4, 4, 2), square(12, 12, 4, 1), square(12, 12, 2, 3)];
  const level = { bounds, maxStep: 1, obstacles: [square(4, 12, 2)], terrain: [...stairs, ...cliffs] };
  const shortfallsOf = (frames, hasTerrain = true) =>
    horde.shortfalls(horde.judge({ count: 1, bounds, level }, { frames, hasTerrain, hitCounts: [] }));

  test.each([
    ['three steps at once', [1.95, 4], [2.02, 4], []],
    ['a slide round the corner of a cliff', [9.99, 2.04], [10.04, 1.99], []],
    ['a climb', [9.97, 4], [10.03, 4], ['1 crossed a cliff']],
    ['a drop', [10.03, 4], [9.97, 4], ['1 crossed a cliff']],
    ['a climb from a plateau', [10.97, 12], [11.03, 12], ['1 crossed a cliff']],
    ['a centre in an obstacle', [2.95, 12], [3.01, 12], ['1 had their centre inside an obstacle']],
    ['an escape', [0.02, 1], [-0.02, 1], ['1 escaped']],
    ['a place that is no number', [1, 1], [NaN, 1], ['1 escaped']],
  ])('of %s', (_, from, to, shortfalls) => {
    expect(shortfallsOf([from, from, to, to])).toEqual(shortfalls);
  });

  test.each([
    [9.97, []],
    [10.03, ['1 crossed a cliff']],
  ])('lets a walker be within rounding of a cliff, and then at %d finds %j', (x, shortfalls) => {
    expect(shortfallsOf([9.97, 10.00001, 9.99999, 10.00001, x].map((at) => [at, 4]))).toEqual(shortfalls);
  });

  test('holds no cliff against an engine without terrain', () => {
    expect(
      shortfallsOf(
        [
          [9.97, 4],
          [10.03, 4],
        ],
        false,
      ),
    ).toEqual([]);
  });

  test('finds the climbs of walkers that ignore the hills', async () => {
    const scene = horde.makeScene(300, 1);
    const trial = recordSteps(
      await startTrial('horde', 'wasm', { ...scene, level: { ...scene.level, terrain: [] } }),
      200,
    );
    expect(horde.judge(scene, trial).forbiddenClimbs).toBeGreaterThan(3);
  });
});

describe.each(['wasm', 'box2d', 'rapier'])('%s', (engine) => {
  test('steers a walker at the player at speed 4', async () => {
    const scene = horde.makeScene(10, 1);
    const { velocities } = (await startTrial('horde', engine, scene, 1)).read();
    const player = playerAt(scene, 0);
    const aim = Math.atan2(player.y - scene.y[0], player.x - scene.x[0]);
    expectNear(velocities[0], 4 * Math.cos(aim), 1e-3);
    expectNear(velocities[1], 4 * Math.sin(aim), 1e-3);
  });

  test('holds walkers out of the obstacles, and keeps its bullets hitting', async () => {
    const scene = horde.makeScene(200, 1);
    const trial = await startTrial('horde', engine, scene, 240);
    trial.hitCounts.fill(0);
    const quality = horde.judge(scene, recordSteps(trial, 60));
    expect(horde.shortfalls(quality)).toEqual([]);
    expect(quality.bulletHits).toBeGreaterThan(50);
  });
});

test.each(['box2d', 'rapier'])("%s's rays hit what ours do, walkers and obstacles alike", async (engine) => {
  const scene = { ...horde.makeScene(400, 1), rayCount: 300 };
  const bodiesHitIn = async (name) => {
    const { rays } = await startTrial('horde', name, scene, 1);
    return Array.from({ length: scene.rayCount }, (_, ray) => rays.of(ray)?.body);
  };
  const [ours, theirs] = [await bodiesHitIn('wasm'), await bodiesHitIn(engine)];
  const agreed = ours.filter((body, ray) => body === theirs[ray]);
  // They differ on rays that start inside a shape, and on whether a query sees the last step's moves.
  expect(agreed.length).toBeGreaterThan(0.85 * scene.rayCount);
  expect(agreed.filter((body) => body < scene.count).length).toBeGreaterThan(50);
  expect(agreed.filter((body) => body >= scene.count).length).toBeGreaterThan(10);
});
