// The contests on plain arrays: every engine does the same work in every step, and the judges notice what is wrong.
import { forceCollide, forceSimulation } from 'd3-force';
import { expect, test } from 'vitest';
import { contests } from '../../web/bench/contests/index.js';
import { startTicks } from '../../web/bench/contests/layout/d3.js';
import { broadPhaseEngines } from '../../web/bench/engines/index.js';
import { measureOverlaps } from '../../web/bench/overlaps.js';
import { runBenchmark } from '../../web/bench/runner.js';
import { scatter } from '../../web/scenes/pairs.js';
import { qualityAfter, startTrial } from './support.js';

const { pairs, ticks, separate } = contests;
const scene = scatter(400, 1);
const { x, y, radius } = scene;
const overlap = (a, b) => a < b && Math.hypot(x[a] - x[b], y[a] - y[b]) < radius[a] + radius[b];
const truePairs = [...x.keys()].flatMap((a) => [...x.keys()].filter((b) => overlap(a, b)).map((b) => [a, b]));

test.each([...broadPhaseEngines, 'flatbush'])('%s finds the pairs of brute force', async (engine) => {
  expect(truePairs.length).toBeGreaterThan(100);
  expect(await qualityAfter('pairs', engine, scene, 2)).toEqual({
    pairs: truePairs.length,
    missedPairs: 0,
    extraPairs: 0,
  });
});

test('Flatbush finds circles with the same x once, and not those that only touch', async () => {
  const column = { x: new Float64Array(4), y: Float64Array.of(0, 0, 1, 3), radius: new Float64Array(4).fill(1) };
  expect(await qualityAfter('pairs', 'flatbush', column, 1)).toEqual({ pairs: 3, missedPairs: 0, extraPairs: 0 });
});

test('a pair that is missed or given twice falls short', () => {
  const quality = pairs.judge(scene, { pairs: () => [truePairs[1], ...truePairs.slice(1)].flat() });
  expect(pairs.shortfalls(quality)).toEqual(['pairs: 1 missed, 1 extra']);
});

test('every round of ticks starts from the same nodes', () => {
  const seen = [];
  const trial = startTicks(scene, (radiusOf) => {
    const force = forceCollide(radiusOf);
    let nodes;
    const spy = () => (seen.push(JSON.stringify(nodes)), force());
    return Object.assign(spy, { initialize: (given, random) => force.initialize((nodes = given), random) });
  });
  for (let step = 0; step < 10; step++) {
    trial.prepare();
    trial.step();
  }
  expect(new Set(seen).size).toBe(5);
  expect(seen.slice(5)).toEqual(seen.slice(0, 5));
});

test("our force leaves about as little overlap as d3's, and one that does nothing falls short", async () => {
  const d3 = await qualityAfter('ticks', 'd3', scene, 3);
  expect(ticks.shortfalls(await qualityAfter('ticks', 'wasm', scene, 3), { d3 })).toEqual([]);
  expect(ticks.shortfalls(measureOverlaps(scene), { d3 }).join()).toMatch(/total overlap/);
});

test.each([
  [30, 1.24, []],
  [30, 1.26, [expect.stringMatching(/^mean overlap/)]],
  [29, 1.26, []],
])("over %d pairs, a mean overlap of %d times d3's is judged by its limit", (overlappingPairs, meanOverlap, found) => {
  const d3 = { overlappingPairs: 40, totalOverlap: 40, meanOverlap: 1 };
  const own = { overlappingPairs, totalOverlap: overlappingPairs * meanOverlap, meanOverlap };
  expect(ticks.shortfalls(own, { d3 })).toEqual(found);
});

test.each(['wasm', 'd3'])(
  '%s separates the circles, alike in every step, and leaves the scene alone',
  async (engine) => {
    const quality = await qualityAfter('separate', engine, scene, 2);
    expect(separate.shortfalls(quality)).toEqual([]);
    expect(await qualityAfter('separate', engine, scene, 1)).toEqual(quality);
    expect(scene).toEqual(scatter(400, 1));
  },
);

test('d3 is not made to tick more often than it needs', async () => {
  const { iterations } = (await startTrial('separate', 'd3', scene, 2)).result();
  const nodes = Array.from(x, (_, i) => ({ x: x[i], y: y[i] }));
  const force = forceCollide((_, i) => radius[i]);
  forceSimulation(nodes)
    .stop()
    .force('collide', force)
    .tick(iterations - 1);
  const circles = { x: x.map((_, i) => nodes[i].x), y: y.map((_, i) => nodes[i].y), radius };
  expect(separate.shortfalls(measureOverlaps(circles))).toEqual([expect.stringMatching(/worst overlap/)]);
});

test('a circle that is lost does not pass for separated', () => {
  expect(() => measureOverlaps({ ...scene, y: y.with(7, NaN) })).toThrow(/circle 7/);
});

test.each([
  ['ticks', 100, 60, 12],
  ['separate', 100, 12, 12],
  ['separate', 20_001, 4, 4],
])('%s at %d takes %d samples in %d bursts, and preparing is not timed', async (name, count, samples, bursts) => {
  let time = 0;
  const start = (circles) => ({
    prepare: () => (time += 100),
    step: () => (time += 1),
    afterRound: () => circles,
    result: () => ({ circles, iterations: 0 }),
    dispose() {},
  });
  const { results } = await runBenchmark(
    { scenes: [name], bodies: [count], engines: ['wasm'], seed: 1, budgetSeconds: 60 },
    { clock: { now: () => time, resolutionMs: 1e-6 }, adaptersFor: () => ({ wasm: () => start }) },
  );
  expect(results[0].engines.wasm.samplesMs).toEqual(new Array(samples).fill(1));
  expect(results[0].engines.wasm.burstMeansMs).toHaveLength(bursts);
});
