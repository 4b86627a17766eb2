import Flatbush from 'flatbush';
import { load } from 'scree2d';
import { describe, expect, test } from 'vitest';
import { times } from './figures.js';
import { brutePairs, itemsOf, joined, kinds, scattered, sizes, sortedPairs } from './items.js';
import { broadPhases, scree } from './support.js';

const pairsOf = (items, broadPhase) => sortedPairs(scree.findPairs(items, { broadPhase }));

const untidy = {
  'an even crowd': (kind) => scattered(kind, 400),
  'map metres near 2e7': (kind) => scattered(kind, 400, { offset: 2e7, unit: 0.01 }),
  'timestamps near 1.7e12': (kind) => scattered(kind, 400, { offset: 1.7e12 }),
  'sizes near 1e300': (kind) => scattered(kind, 300, { unit: 1e300 }),
  'sizes near 1e-300': (kind) => scattered(kind, 300, { unit: 1e-300 }),
  'crowds far apart': (kind) => joined(...[0, 2e7, -1.7e12].map((offset) => scattered(kind, 150, { offset }))),
  'crowds of every scale': (kind) => joined(...[1e-300, 1, 1e300].map((unit) => scattered(kind, 100, { unit }))),
  'outliers in twos': (kind) =>
    joined(
      scattered(kind, 300),
      ...[1e9, -1e30, 1e300, Number.MAX_VALUE, -Number.MAX_VALUE].map((offset) => scattered(kind, 2, { offset })),
    ),
  'sizes from 0.01 to 1,000': (kind) =>
    itemsOf(2, 400, (random) => ({
      x: 9000 * random(),
      y: 9000 * random(),
      ...sizes[kind](random, 0.01 * 1e5 ** random()),
    })),
  'many equal points, some of size 0': (kind) =>
    itemsOf(3, 120, (random, i) => ({ x: 9 * (i % 2), y: 0, ...sizes[kind](random, i % 3) })),
};

describe.each(kinds)('among %s, all four broad phases agree with a plain loop', (kind) => {
  test.each(Object.keys(untidy))('on %s', (name) => {
    const items = untidy[name](kind);
    const expected = brutePairs(items);
    expect(expected.length).toBeGreaterThan(50);
    for (const broadPhase of broadPhases) expect(pairsOf(items, broadPhase).join(' ')).toBe(expected.join(' '));
  });
});

describe.each(broadPhases)('with %s', (broadPhase) => {
  test.each([0, 2e7, 1.7e12])('items that only touch do not overlap, and a hair closer they do, near %d', (at) => {
    const hair = 2 ** -12;
    const cases = [
      (closer) => ({ x: [at, at + 3], y: [at, at + 4 - closer], radius: [2, 3] }),
      (closer) => ({ x: [at, at + 3 - closer], y: [at, at], width: [2, 4], height: 1 }),
      (closer) => ({ x: [at, at + 2 - closer], y: [at, at + 1 - closer], width: 2, height: 1 }),
    ];
    for (const make of cases) {
      expect(pairsOf(make(0), broadPhase)).toEqual([]);
      expect(pairsOf(make(hair), broadPhase)).toEqual([[0, 1]]);
    }
  });

  test('none or one item has no pairs', () => {
    for (const x of [[], [1]]) {
      expect(scree.findPairs({ x, y: x, radius: 1 }, { broadPhase })).toEqual(new Uint32Array(0));
      expect(scree.findPairs({ x, y: x, width: x, height: 1 }, { broadPhase })).toEqual(new Uint32Array(0));
    }
  });

  test('a point overlaps a circle that it is inside, but not its rim or another point', () => {
    expect(pairsOf({ x: [1, 1, 0, 2], y: [0, 0, 0, 0], radius: [0, 0, 2, 0] }, broadPhase).join(' ')).toBe('0,2 1,2');
  });
});

test('20,000 boxes give the pairs that Flatbush finds', () => {
  const items = scattered('boxes', 20_000);
  const boxes = items.x.map((x, i) => {
    const [y, across, up] = [items.y[i], items.width[i] / 2, items.height[i] / 2];
    return [x - across, y - up, x + across, y + up];
  });
  const index = new Flatbush(boxes.length);
  for (const box of boxes) index.add(...box);
  index.finish();
  const expected = boxes.flatMap((box, i) => index.search(...box, (j) => j > i).flatMap((j) => [i, j]));
  expect(pairsOf(items).join(' ')).toBe(sortedPairs(expected).join(' '));
});

test('any typed array will do, one number stands for every item, and other keys are ignored', () => {
  for (const Column of [Array, Float64Array, Float32Array, Int32Array, Uint8Array]) {
    const items = { x: Column.of(0, 9, 3), y: Column.of(1, 1, 1), name: 'towns' };
    expect(pairsOf({ ...items, radius: 2 })).toEqual([[0, 2]]);
    expect(pairsOf({ ...items, width: Column.of(1, 12, 1), height: 1 })).toEqual([[1, 2]]);
  }
});

test("the result is the caller's: it outlasts later calls, a growing memory and the instance", async () => {
  const own = await load();
  const items = scattered('circles', 200);
  const pairs = own.findPairs(items);
  const before = own.memoryBytes;
  own.findPairs(scattered('boxes', 30_000));
  own.separate(scattered('circles', 200, { seed: 2 }));
  expect(own.memoryBytes).toBeGreaterThan(before);
  own.dispose();
  expect(sortedPairs(pairs)).toEqual(brutePairs(items));
  expect(pairs.buffer.byteLength).toBe(pairs.byteLength);
});

test("it takes a world's own views, and leaves the world as it was", () => {
  const items = { x: [0, 1, 5], y: [0, 0, 0], radius: 1 };
  const world = scree.createWorld();
  world.addCircles(items);
  expect(pairsOf({ ...items, radius: world.radii })).toEqual([[0, 1]]);
  scree.findPairs(scattered('circles', 20_000));
  expect([...world.positions]).toEqual([0, 0, 1, 0, 5, 0]);
  world.dispose();
});

describe('many items of which only the first two overlap', () => {
  const lattice = (count, offset, radius) =>
    itemsOf(1, count, (random, i) => ({
      x: offset + radius * (i === 1 ? 1 : 3 * (i % 100)),
      y: radius * 3 * Math.floor(i / 100),
      radius,
    }));

  test('13,000 of radius 0.01, and 2e7 away 15,000 of radius 1,000', () => {
    const large = lattice(15_000, 2e7, 1000);
    large.x[1] += 2000;
    expect(pairsOf(joined(lattice(13_000, 0, 0.01), large))).toEqual([[0, 1]]);
  });

  test('13,000 of radius 1, spread over 1e300', () => {
    const x = times(13_000, (i) => Math.max(i - 1, 0) * 1e296);
    expect(pairsOf({ x, y: x, radius: 1 })).toEqual([[0, 1]]);
  });
});
