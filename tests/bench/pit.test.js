import { describe, expect, onTestFinished, test } from 'vitest';
import { adaptersOf } from '../../web/bench/contests/adapters.js';
import { contests } from '../../web/bench/contests/index.js';
import { wallsAround } from '../../web/bench/engines/engine.js';
import { measureOverlaps } from '../../web/bench/overlaps.js';
import { runBenchmark } from '../../web/bench/runner.js';
import { conclusionOf, notesOf, timeTable } from '../../web/bench/summary.js';
import { pit } from '../../web/scenes/pit.js';
import { asShapeScene } from '../../web/scenes/shape-scene.js';
import { expectNear } from '../api/support.js';
import { startTrial } from './support.js';

const contest = contests.pit;
const floor = 1080;
const interleave = (a, b) => [...a].flatMap((value, i) => [value, b[i]]);

test('the balls are seeded and shuffled, and start apart in rows of 234 from the floor up', () => {
  const scene = pit(2340, 1);
  const { x, y, radius, bounds } = scene;
  expect(bounds).toEqual({ minX: 0, minY: -Infinity, maxX: 1920, maxY: floor });
  expect(radius.filter((r, i) => r < 2 || r > 4 || x[i] < r || x[i] + r > 1920 || y[i] + r > floor)).toHaveLength(0);
  expectNear(radius.reduce((sum, r) => sum + r) / 2340, 3, 0.05);
  expectNear(Math.min(...y), floor - 9.5 * 8.2, 0.11);
  expect(measureOverlaps(scene).overlappingPairs).toBe(0);
  expectNear(y.filter((value, i) => value > y[i - 1] + 1).length, 0.45 * 2340, 100);
  expect(pit(2340, 1).x).toEqual(x);
  expect(pit(2340, 2).x).not.toEqual(x);
});

test("a peer's walls are a floor and two sides, which reach above every ball", () => {
  const scene = asShapeScene(pit(100_000, 1));
  const walls = wallsAround(scene, 1, 10);
  const [left, right] = walls.filter(({ halfWidth }) => halfWidth === 10);
  expect([walls.length, left.x, right.x, walls.at(-1).y]).toEqual([3, -10, 1930, floor + 10]);
  expect(left.y - left.halfHeight).toBeLessThan(scene.y.reduce((top, y) => Math.min(top, y)));
});

describe('the judge', () => {
  // Discs of radius 1 that touch on a square lattice, 2 wide and 2 high.
  const scene = { ...pit(4, 1), radius: [1, 1, 1, 1], bounds: { minX: 0, minY: -Infinity, maxX: 4, maxY: 0 } };
  const judge = ({ x = [1, 3, 1, 3], y = [-1, -1, -3, -3], speed = 0 }) =>
    contest.judge(scene, { read: () => ({ positions: interleave(x, y), velocities: new Array(8).fill(speed) }) });

  test('gives a square lattice a packing of π/4', () => {
    expectNear(judge({}).packing, Math.PI / 4, 1e-12);
  });

  test('weights heights by area', () => {
    const read = () => ({ positions: [2, -2, 2, -5], velocities: [0, 0, 0, 0] });
    const { packing } = contest.judge({ ...scene, count: 2, radius: [2, 1] }, { read });
    expectNear(packing, (5 * Math.PI) / (4 * 2 * ((4 * 2 + 5) / 5)), 1e-12);
  });

  test.each([
    [{ speed: 0.7 }, []],
    [{ y: [-1, -1, -3, -3000] }, []],
    [{ y: [-0.9, -0.9, -2.7, -2.7] }, ['packing 0.873 is above 0.850']],
    [{ speed: 0.8 }, ['RMS speed 1.13 is above 1.00']],
    [{ x: [1, 3, 1, 4.1] }, ['1 escaped']],
  ])('finds in %j the shortfalls %j', (state, shortfalls) => {
    expect(contest.shortfalls(judge(state))).toEqual(shortfalls);
  });
});

test.each(['wasm', 'box2d', 'rapier', 'matter'])('in %s a ball falls towards +y at 980, and rests', async (engine) => {
  const one = (value) => Float32Array.of(value);
  const scene = { ...pit(1, 1), x: one(900), y: one(floor - 50), radius: one(4) };
  const trial = await startTrial('pit', engine, scene, 15);
  onTestFinished(() => trial.dispose());
  expectNear(trial.read().velocities[1], 980 / 4, 1);
  for (let step = 0; step < 120; step++) trial.step();
  expectNear(trial.read().positions[1], floor - 4, 0.2);
});

test.each(['wasm', 'box2d'])('%s takes the substeps that it is given, and they stiffen a deep pit', async (engine) => {
  const scene = pit(350, 1, 41);
  const start = await adaptersOf('pit')[engine]();
  const qualityAt = async (substeps) => {
    const trial = await start(scene, substeps);
    onTestFinished(() => trial.dispose());
    for (let step = 0; step < 240; step++) trial.step();
    return contest.judge(scene, trial);
  };
  const [soft, stiff] = [await qualityAt(4), await qualityAt(32)];
  expect([soft.substeps, stiff.substeps, stiff.escaped]).toEqual([4, 32, 0]);
  // No rigid discs of these sizes pack closer than about 0.91.
  expect(soft.packing).toBeGreaterThan(0.95);
  expect(stiff.packing).toBeLessThan(0.85);
});

describe('the search for substeps', () => {
  /** An engine that rests from `needed` substeps up, whose default is 4, and whose substep takes 1 ms. */
  async function simulate(engine, needed, budgetSeconds = 600) {
    let time = 0;
    const tried = [];
    const start = (scene, given) => {
      const substeps = given ?? 4;
      // The pilot has another count.
      if (scene.count === 10) tried.push(given);
      return {
        step: () => (time += substeps),
        read: () => ({
          positions: interleave(scene.x, scene.y),
          velocities: new Array(20).fill(substeps >= needed ? 0 : 9),
        }),
        substeps: () => given,
        dispose() {},
      };
    };
    const { results } = await runBenchmark(
      { scenes: ['pit'], bodies: [10], engines: [engine], seed: 1, budgetSeconds },
      { clock: { now: () => time, resolutionMs: 1e-6 }, adaptersFor: () => ({ [engine]: () => start }) },
    );
    return { result: results[0], outcome: results[0].engines[engine], tried };
  }

  test.each([
    ['box2d', 4, [4, 4], 4],
    ['box2d', 10, [4, 8, 16, 16], 16],
    ['box2d', 64, [4, 8, 16, 32, 64], 64],
    ['baseline', 4, [undefined, undefined], null],
    ['baseline', 16, [undefined, 4, 8, 16, 16], 16],
    ['wasm', 4, [undefined], null],
  ])('%s, needing %d, runs at %j and is timed at the last alone', async (engine, needed, runs, chosenSubsteps) => {
    const { outcome, tried } = await simulate(engine, needed);
    expect(tried).toEqual(runs);
    expect(outcome).toMatchObject({ chosenSubsteps, ms: { mean: chosenSubsteps ?? 4 }, shortfalls: [] });
  });

  test('the table, the notes and the conclusion say how many it took', async () => {
    const { result } = await simulate('box2d', 10);
    const { head, rows } = timeTable(result);
    expect(rows[0][head.indexOf('substeps')]).toBe('16');
    expect(notesOf(result)).toEqual(['box2d runs at 16 substeps, the fewest tried that meet the quality.']);
    expect(conclusionOf(result)).toMatch(/Box2D v3 at 16 substeps takes 16 ms/);
  });

  test('an engine that no count helps runs at 64, and is marked', async () => {
    const { result } = await simulate('box2d', Infinity);
    expect(notesOf(result).join('\n')).toMatch(/^† box2d falls short.*\nbox2d runs at 64 substeps, because no fewer/);
  });

  test('wasm is never given more', async () => {
    const { outcome, tried } = await simulate('wasm', 16);
    expect([tried, outcome.shortfalls]).toEqual([[undefined], [expect.stringMatching(/RMS speed/)]]);
  });

  test('a search that would pass the budget is given up', async () => {
    // 608 steps at 4 and at 8 take 7.3 s, and the next run at least 4.9 s more.
    const { outcome, tried } = await simulate('box2d', 64, 10);
    expect([tried, outcome.status]).toEqual([[4, 8], 'left out']);
    expect(outcome.reason).toBe('it falls short at 8 substeps, and trying more would pass the budget of 10 s');
  });
});
