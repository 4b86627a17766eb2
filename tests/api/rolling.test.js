import { describe, expect, test } from 'vitest';
import { seeded } from './every-feature.js';
import { box, capsule } from './figures.js';
import { momentsOf, pixelGravity } from './pits.js';
import { circle, dt, expectNear, run, scree } from './support.js';

const open = { minX: -Infinity, maxX: Infinity, minY: -Infinity, maxY: 0 };
const speedOf = ({ vx, vy }) => Math.hypot(vx, vy);

describe.each([1, 0.01])('a disc on a slope of 20 degrees, in units of %f pixel', (unit) => {
  const angle = (20 * Math.PI) / 180;
  function place(along, onDisc, onSlope = 0) {
    const world = scree.createWorld({ gravity: { x: 0, y: 980 * unit }, sleep: false });
    world.add({ type: 'static', shape: box(20_000 * unit, 20 * unit), angle, friction: 1, rollingResistance: onSlope });
    const x = (along * Math.cos(angle) + 20 * Math.sin(angle)) * unit;
    const y = (along * Math.sin(angle) - 20 * Math.cos(angle)) * unit;
    return [world, world.add({ shape: circle(10 * unit), x, y, friction: 1, rollingResistance: onDisc }), x];
  }

  test.each([0, 137, -2000])('stays with a resistance of 0.5, at %i', (along) => {
    const [world, disc, x] = place(along, 0.5);
    run(world, 300);
    expectNear(world.get(disc).x, x, 0.1 * unit);
  });

  test.each([
    [0.2, 0],
    [0, 0.2],
    [0.1, 0.2],
  ])('gains 2/3 g (sin - 0.2 cos) a second with %f on the disc and %f on the slope', (onDisc, onSlope) => {
    for (const along of [0, 137, -2000]) {
      const [world, disc] = place(along, onDisc, onSlope);
      run(world, 60);
      const before = speedOf(world.get(disc));
      run(world, 60);
      const gain = (2 / 3) * 980 * (Math.sin(angle) - 0.2 * Math.cos(angle));
      expectNear(speedOf(world.get(disc)) - before, gain * unit, unit);
    }
  });
});

test.each([50, 150, -400])('a ball that rolls at %i stops after v^2 / (4/3 resistance g), and sleeps', (vx) => {
  const world = scree.createWorld({ gravity: pixelGravity, bounds: open });
  const ball = world.add({ shape: circle(10), y: -10, vx, spin: vx / 10, friction: 1, rollingResistance: 0.1 });
  run(world, 480);
  const distance = (vx * Math.abs(vx)) / ((4 / 3) * 0.1 * 980);
  expectNear(world.get(ball).x, distance, 0.03 * Math.abs(distance));
  expect(world.get(ball).asleep).toBe(true);
});

test('it can be set on a body that is already rolling', () => {
  const world = scree.createWorld({ gravity: pixelGravity, bounds: open });
  const ball = world.add({ shape: circle(10), y: -10, vx: 100, spin: 10, friction: 1 });
  run(world, 60);
  expectNear(world.get(ball).vx, 100, 0.1);
  world.set(ball, { rollingResistance: 0.25 });
  run(world, 60);
  expect(world.get(ball).rollingResistance).toBe(0.25);
  expectNear(world.get(ball).vx, 0, 0.1);
});

test.each([circle(10), capsule(20, 5)])('it does not slow a $type that spins in the air', (shape) => {
  const world = scree.createWorld({ gravity: pixelGravity });
  const body = world.add({ shape, spin: 5, rollingResistance: 1 });
  run(world, 60);
  expect(world.get(body).spin).toBe(5);
});

test.each([1, 2, 3])('3,000 grains poured on a floor make a heap of 28 degrees or more (start %i)', (seed) => {
  const world = scree.createWorld({ gravity: pixelGravity, bounds: open });
  const random = seeded(seed);
  const grain = { y: -260, vy: 150, friction: 0.6, rollingResistance: 0.5 };
  run(world, 30 / dt, (step) => {
    for (let i = 0; i < 6 && step % 3 === 0 && world.count < 3000; i++)
      world.add({ ...grain, shape: circle(2 + random()), x: 6.5 * (i - 2.5) + random() - 0.5 });
  });
  // A triangle's mean height is a third of its height, and its mean distance from the axis a third of its half-width.
  const { height, spread } = momentsOf(world);
  expect(world.count).toBe(3000);
  expect((Math.atan(height / spread) * 180) / Math.PI).toBeGreaterThanOrEqual(28);
});
