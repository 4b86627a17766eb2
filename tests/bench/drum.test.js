import { describe, expect, onTestFinished, test } from 'vitest';
import { contests } from '../../web/bench/contests/index.js';
import { depthOf, place } from '../../web/bench/geometry.js';
import { createDrumWorld, drum } from '../../web/scenes/drum.js';
import { dt, expectNear, scree } from '../api/support.js';
import { qualityAfter, startTrial } from './support.js';

const contest = contests.drum;
const engines = ['wasm', 'box2d', 'rapier'];
const interleave = (a, b) => [...a].flatMap((value, i) => [value, b[i]]);
const standing = (scene, velocities = interleave(scene.vx, scene.vy)) => ({
  read: () => ({ positions: interleave(scene.x, scene.y), velocities }),
});

test.each([10, 37, 38, 300])('%d boxes start inside the drum, clear of it and of each other', (count) => {
  const scene = drum(count, 1);
  const parts = scene.drum.parts.map((part) => place(part, 0, 0, 0));
  const boxes = scene.shapes.map((shape, i) => place(shape, scene.x[i], scene.y[i], 0));
  expect(boxes.filter((box) => parts.some((part) => depthOf(box, part) > 0))).toEqual([]);
  expect(contest.judge(scene, standing(scene))).toMatchObject({ overlappingPairs: 0, escaped: 0 });
});

test('2,000 boxes have a third of the area, lie below the axle, and follow the seed', () => {
  const { x, y, drum: made } = drum(2000, 1);
  expectNear(Math.PI * made.radius ** 2, 6000, 1e-6);
  expect(Math.max(...y)).toBeLessThan(0);
  expect(drum(2000, 1).x).toEqual(x);
  expect(drum(2000, 2).x).not.toEqual(x);
});

test('the wall has no gap, and the drum turns about the origin', () => {
  const scene = drum(100, 1);
  const { radius, spin } = scene.drum;
  const world = createDrumWorld(scree, scene);
  onTestFinished(() => world.dispose());
  const id = world.idAt(100);
  const isInWall = (angle) =>
    world.queryPoint((radius + 2) * Math.cos(angle), (radius + 2) * Math.sin(angle)).includes(id);
  expect(Array.from({ length: 1000 }, (_, i) => i).filter((angle) => !isInWall(angle))).toEqual([]);
  for (let step = 0; step < 60; step++) world.step(dt);
  expect(world.get(id)).toMatchObject({ x: 0, y: 0, angle: expect.closeTo(spin, 4) });
});

test.each(engines)('in %s a box on the wall rides round with the drum', async (engine) => {
  // Flat on the side that is next to the lowest, and moving with it.
  const base = drum(1, 1);
  const { radius, spin } = base.drum;
  const [angle, arm] = [Math.PI / 16, radius - 0.5];
  const [x, y] = [-arm * Math.sin(2 * angle), -arm * Math.cos(2 * angle)];
  const scene = { ...base, x: [x], y: [y], angle: [-2 * angle], vx: [-spin * y], vy: [spin * x] };
  const trial = await startTrial('drum', engine, scene, 90);
  onTestFinished(() => trial.dispose());
  const { positions } = trial.read();
  expectNear(positions[0], arm * Math.sin(1.5 * spin - 2 * angle), 0.1);
  expectNear(positions[1], -arm * Math.cos(1.5 * spin - 2 * angle), 0.1);
});

test.each(engines)('in %s the boxes stay inside and keep tumbling', async (engine) => {
  const quality = await qualityAfter('drum', engine, drum(150, 1), contest.warmUpSteps);
  expect(contest.shortfalls(quality, {})).toEqual([]);
});

describe('the judge', () => {
  const base = drum(2, 1);
  const { radius, spin } = base.drum;
  const scene = { ...base, x: [0, 0.9], y: [-4, -4] };
  const shortfallsOf = (...args) => contest.shortfalls(contest.judge(args[0], standing(...args)), {});

  test('measures the depth of overlaps', () => {
    expect(contest.judge(scene, standing(scene))).toMatchObject({
      overlappingPairs: 1,
      meanDepth: expect.closeTo(0.1, 6),
    });
  });

  test('notices boxes that lie still, that only ride round, or that have left', () => {
    const falling = [0, -5, 0, -5];
    expect(shortfallsOf(scene, falling)).toEqual([]);
    expect(shortfallsOf(scene)).toEqual([expect.stringMatching(/^RMS speed 0.00 is below/)]);
    expect(shortfallsOf(scene, [4 * spin, 0, 4 * spin, 0.9 * spin])).toEqual([expect.stringMatching(/^RMS slip 0.00/)]);
    expect(shortfallsOf({ ...scene, y: [-4, -radius] }, falling)).toEqual(['1 escaped']);
  });

  test("holds the depth to Box2D's, over enough pairs", () => {
    const box2d = { meanDepth: 0.01, overlappingPairs: 30, rmsSpeed: 5, rmsSlip: 5, leastSpeed: 1, escaped: 0 };
    const deep = { ...box2d, meanDepth: 0.0136 };
    expect(contest.shortfalls({ ...box2d, meanDepth: 0.0134 }, { box2d })).toEqual([]);
    expect(contest.shortfalls(deep, { box2d })).toEqual(['mean depth 0.0136 is above 0.0135']);
    expect(contest.shortfalls({ ...deep, overlappingPairs: 29 }, { box2d })).toEqual([]);
  });
});
