// What findPairs and separate refuse.
import { load } from 'scree2d';
import { describe, expect, test } from 'vitest';
import { area } from './items.js';
import { expectError, scree } from './support.js';

const circles = (changes) => ({ x: [0, 1, 2], y: Float64Array.of(0, 0, 0), radius: 1, ...changes });
const boxes = (changes) => circles({ radius: undefined, width: 2, height: 2, ...changes });

function expectRefusal(method, items, options, message) {
  const before = structuredClone(items);
  expectError(() => scree[method](items, options), 'invalid-argument', message);
  expect(items).toEqual(before);
  expect([...scree.findPairs(circles({ x: [0, 5, 1] }))]).toEqual([0, 2]);
}

describe.each(['findPairs', 'separate'])('%s names the fault, and leaves the arrays as they were', (method) => {
  test.each([
    [/^x\[2\] .* NaN$/, circles({ x: [0, 1, NaN] })],
    [/^y\[1\] .* -Infinity$/, circles({ y: Float32Array.of(0, -Infinity, 0) })],
    [/^x\[1\] .* null$/, circles({ x: [0, null, 2] })],
    [/^x\[1\] .* undefined$/, circles({ x: [0, undefined, 2] })],
    [/^x\[2\] .* "2"$/, circles({ x: [0, 1, '2'] })],
    [/^radius\[2\] .* 0 or more.* -1$/, circles({ radius: [1, 1, -1] })],
    [/^radius\[0\] .* NaN$/, circles({ radius: [NaN, 1, 1] })],
    [/^radius .* Infinity$/, circles({ radius: Infinity })],
    [/^radius .* undefined$/, circles({ radius: undefined })],
    [/^width\[1\] .* -2$/, boxes({ width: [2, -2, 2] })],
    [/^height\[2\] .* NaN$/, boxes({ height: [2, 2, NaN] })],
    [/^height .* undefined$/, boxes({ height: undefined })],
    [/^y\.length must be 3.* 2$/, circles({ y: [0, 0] })],
    [/^radius\.length must be 3.* 4$/, circles({ radius: [1, 1, 1, 1] })],
    [/radius.*width.*both/, boxes({ radius: 1 })],
    [/^x .* 0$/, circles({ x: 0 })],
    [/^items .* null$/, null],
  ])('%s', (message, items) => expectRefusal(method, items, undefined, message));

  test('more items than the limit', () => {
    const x = new Float32Array(4_194_305);
    expectError(() => scree[method]({ x, y: x, radius: 1 }), 'limit', /x\.length .*4194304/);
  });

  test('a disposed instance', async () => {
    const own = await load();
    own.dispose();
    expectError(() => own[method](circles()), 'disposed');
  });
});

test.each([
  ['findPairs', { broadPhase: 'octree' }, /broadPhase .*grid.*octree/],
  ['findPairs', { broadphase: 'grid' }, /"broadphase"/],
  ['separate', { pading: 1 }, /"pading"/],
  ['separate', { padding: -1 }, /^padding .* -1$/],
  ['separate', { tolerance: NaN }, /^tolerance .* NaN$/],
  ['separate', { maxIterations: 1.5 }, /^maxIterations .* 1\.5$/],
  ['separate', { lock: 'z' }, /^lock .*'x' or 'y'/],
  ['separate', { bounds: area(-1, 10) }, /^bounds\.maxX .* -1$/],
  ['separate', { bounds: area(10, NaN) }, /^bounds\.maxY .* NaN$/],
  ['separate', { fixed: [true] }, /^fixed\.length must be 3/],
  ['separate', { fixed: [0, 'yes', 0] }, /^fixed\[1\]/],
])('%s refuses the options %o', (method, options, message) => expectRefusal(method, circles(), options, message));

test('separate refuses coordinates that cannot hold its result', () => {
  const both = [0, 1, 2];
  expectRefusal('separate', circles({ y: Int32Array.of(0, 0, 0) }), {}, /^y .*Int32Array/);
  expectRefusal('separate', circles({ y: Object.freeze([0, 0, 0]) }), {}, /^y .*written/);
  expectRefusal('separate', circles({ x: both, y: both }), {}, /^y .*another array/);
});
