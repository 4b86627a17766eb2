import { describe, expect, test } from 'vitest';
import { between, seededRandom } from '../../web/scenes/random.js';
import { box, capsule, everyShape, polygon, scaled, times } from './figures.js';
import { boxOf, coresOf, gapBetween } from './oracle.js';
import { broadPhases, circle, down, expectNear, floor, run, scree } from './support.js';

const grounds = {
  bounds: (world) => world.configure({ bounds: floor }),
  box: (world, def) => world.add({ type: 'static', shape: box(200, 2), y: -1, ...def }),
  line: (world, def) => world.add({ type: 'static', shape: capsule(200, 0), ...def }),
};

function worldOn(ground, options = {}, def = {}) {
  const world = scree.createWorld({ gravity: down, ...options });
  grounds[ground](world, def);
  return world;
}

const energyOf = ({ mass, inertia, vx, vy, spin }) => (mass * (vx * vx + vy * vy) + inertia * spin * spin) / 2;
const sum = (values) => values.reduce((total, value) => total + value, 0);

function expectAtRest(state, x, y, tolerance) {
  for (const error of [state.x - x, state.y - y, state.angle]) expectNear(error, 0, tolerance);
  for (const speed of [state.vx, state.vy, state.spin]) expectNear(speed, 0, 0.01);
}

describe.each(broadPhases)('on %s', (broadPhase) => {
  test.each(Object.keys(grounds))('a box dropped on a %s lands flat', (ground) => {
    const world = worldOn(ground, { broadPhase });
    const id = world.add({ shape: box(2, 2), y: 4 });
    run(world, 90);
    expectAtRest(world.get(id), 0, 1, 0.01);
  });

  test.each([
    [0.5, 0],
    [0.2, 1.54],
  ])('a box on a 20° slope with friction %d gains %d a second', (friction, gain) => {
    const angle = -Math.PI / 9;
    const world = scree.createWorld({ broadPhase, gravity: down });
    world.add({ type: 'static', shape: box(100, 2, { y: -1 }), angle, friction });
    const id = world.add({ shape: box(1, 1, { y: 0.5 }), angle, friction });
    run(world, 120);
    const { x, y, vx, vy } = world.get(id);
    expectNear(Math.hypot(vx, vy) / 2, gain, 0.01);
    expectNear(Math.hypot(x, y), 2 * gain, 0.03);
  });
});

describe('resting and rolling', () => {
  // Contacts are springs, so a taller column needs stiffer ones or it buckles under its own weight.
  test.each([
    [18, 4],
    [20, 8],
  ])('a stack of %d boxes stands with %d substeps', (count, substeps) => {
    const world = worldOn('box', { substeps });
    const ids = times(count, (i) => world.add({ shape: box(1, 1), x: i % 2 ? 0.01 : -0.01, y: i + 0.5 }));
    run(world, 900);
    expectAtRest(world.get(ids.at(-1)), 0, count - 0.5, 0.01 * count);
  });

  test.each(Object.keys(grounds))('a capsule dropped askew on a %s comes to lie flat', (ground) => {
    const world = worldOn(ground);
    const id = world.add({ shape: capsule(2, 0.25), y: 2, angle: 0.5 });
    run(world, 240);
    expectAtRest({ ...world.get(id), x: 0 }, 0, 0.25, 0.01);
  });

  test('capsules lie on each other between two walls', () => {
    const world = scree.createWorld({ gravity: down, bounds: { ...floor, minX: -1.3, maxX: 1.3 } });
    const ids = times(6, (i) => world.add({ shape: capsule(2, 0.25), x: 0.02 * (i % 2), y: 0.3 + 0.6 * i }));
    run(world, 300);
    ids.forEach((id, i) => expectAtRest(world.get(id), 0, 0.25 + 0.5 * i, 0.05));
  });

  describe.each(Object.keys(grounds))('on a %s', (ground) => {
    test.each([
      ['circle', circle(0.5)],
      ['offset circle', { ...circle(0.5), x: 2 }],
      ['capsule of no length', capsule(0, 0.5)],
    ])('a sliding %s rolls on at two thirds of its speed', (_, shape) => {
      const world = worldOn(ground);
      const id = world.add({ shape, y: 0.5, vx: 6 });
      run(world, 180);
      const { vx, spin, centerY } = world.get(id);
      expectNear(vx, 4, 0.05);
      expectNear(spin, -8, 0.1);
      expectNear(centerY, 0.5, 0.01);
    });
  });

  test('a table stands with a load on it, and a ball rolls between its legs', () => {
    const world = worldOn('box');
    const legs = [-1.8, 1.8].map((x) => box(0.2, 1, { x, y: 0.5 }));
    const table = world.add({ shape: [box(4, 0.2, { y: 1.1 }), ...legs], y: 0.2 });
    const load = world.add({ shape: box(1, 1), x: 1, y: 2 });
    const ball = world.add({ shape: circle(0.3), x: -1, y: 0.3, vx: 0.5, friction: 0 });
    run(world, 240);
    expectAtRest(world.get(table), 0, 0, 0.01);
    expectAtRest(world.get(load), 1, 1.7, 0.02);
    expectNear(world.get(ball).x, 1, 0.01);
  });

  test.each([
    [-0.1, false],
    [0.1, true],
  ])('a plank with its centre %d past a ledge: falls is %s', (x, falls) => {
    const world = worldOn('box', {}, { x: -100 });
    const id = world.add({ shape: box(4, 0.2), x, y: 0.1 });
    run(world, 300);
    expect(world.get(id).y < 0.09).toBe(falls);
  });

  test('a box that may not turn stands on its corner', () => {
    const world = worldOn('box');
    const id = world.add({ shape: box(1, 1, { angle: 0.5 }), y: 2, fixedRotation: true });
    run(world, 120);
    expectAtRest(world.get(id), 0, (Math.cos(0.5) + Math.sin(0.5)) / 2, 0.01);
  });
});

describe('impacts', () => {
  describe.each(Object.keys(grounds))('on a %s', (ground) => {
    test.each([0.5, 1])('a flat drop with restitution %d rises by its square and does not spin', (restitution) => {
      const world = worldOn(ground);
      const id = world.add({ shape: box(2, 1), y: 5.5, restitution });
      let peak = 0;
      run(world, 150, (step) => {
        if (step > 65) peak = Math.max(peak, world.get(id).y - 0.5);
      });
      expectNear(peak / 5, restitution ** 2, 0.04);
      expectNear(world.get(id).angle, 0, 0.01);
    });
  });

  test('a rod that lands on its end bounces as a rigid body does', () => {
    const world = worldOn('box', { gravity: { x: 0, y: 0 } });
    const id = world.add({ shape: capsule(2, 0.1), y: 1, angle: 1, vy: -3, restitution: 1, friction: 0 });
    const { mass, inertia } = world.get(id);
    const impulse = 6 / (1 / mass + Math.cos(1) ** 2 / inertia);
    run(world, 4);
    expectNear(world.get(id).vy, impulse / mass - 3, 0.1);
    expectNear(world.get(id).spin, (-impulse * Math.cos(1)) / inertia, 0.15);
  });

  test.each(everyShape)('an elastic %s keeps its energy in a room', (_, shape) => {
    const world = scree.createWorld({ bounds: { minX: -3, minY: -3, maxX: 3, maxY: 3 } });
    const id = world.add({ shape, vx: 4, vy: 3, angle: 0.4, spin: 1, restitution: 1, friction: 0 });
    const before = energyOf(world.get(id));
    run(world, 600);
    expectNear(energyOf(world.get(id)) / before, 1, 0.1);
  });

  test.each(everyShape)(
    'a %s and what it hits keep their momentum and angular momentum, and gain no energy',
    (_, shape) => {
      const random = seededRandom(9);
      for (const [name, other] of everyShape) {
        const world = scree.createWorld();
        const material = { restitution: random(), friction: random() };
        const ids = [shape, other].map((each, i) => {
          const id = world.add({
            shape: each,
            angle: between(random, -3, 3),
            vx: i ? -1 : 3,
            spin: random(),
            ...material,
          });
          world.set(id, { x: 3 * i - world.get(id).centerX, y: 0.2 * i - world.get(id).centerY });
          return id;
        });
        const totals = () =>
          [
            (s) => s.mass * s.vx,
            (s) => s.mass * s.vy,
            (s) => s.inertia * s.spin + s.mass * (s.centerX * s.vy - s.centerY * s.vx),
            energyOf,
          ].map((of) => sum(ids.map((id) => of(world.get(id)))));
        const before = totals();
        run(world, 90);
        const after = totals();
        expect(world.get(ids[0]).vx, name).toBeLessThan(2.9);
        [1e-4, 1e-4, 0.03].forEach((tolerance, i) => expectNear(after[i], before[i], tolerance));
        expect(after[3], name).toBeLessThan(1.01 * before[3]);
      }
    },
  );

  test.each(everyShape)('the bounds hold a %s at any speed', (_, shape) => {
    for (const speed of [30, 3000, 3e6]) {
      for (const restitution of [0, 1]) {
        const world = scree.createWorld({ bounds: { minX: -4, minY: -4, maxX: 4, maxY: 4 } });
        const id = world.add({ shape, vx: speed, vy: 0.37 * speed, spin: 5, restitution });
        const before = energyOf(world.get(id));
        let farthest = 0;
        run(world, 60, () => (farthest = Math.max(farthest, ...boxOf(coresOf(world.get(id))).map(Math.abs))));
        expect(farthest, `at ${speed}`).toBeLessThan(4.05);
        expect(energyOf(world.get(id)) / before, `at ${speed}`).toBeLessThan(1.05);
      }
    }
  });
});

describe('kinematic bodies', () => {
  test('a platform carries a box up and along', () => {
    const world = scree.createWorld({ gravity: down });
    world.add({ type: 'kinematic', shape: box(10, 1), y: -0.5, vx: 2, vy: 1 });
    const id = world.add({ shape: box(1, 1), y: 0.5, vy: 1 });
    run(world, 180);
    const { x, y, vx } = world.get(id);
    expectNear(vx, 2, 0.01);
    expectNear(y, 3.5, 0.01);
    // It slips by v² / (2 μ g).
    expectNear(x, 6 - 2 / 3, 0.03);
  });

  test('a paddle that turns about its origin hits a ball at twice its own speed there', () => {
    const world = scree.createWorld();
    const paddle = world.add({ type: 'kinematic', shape: box(4, 0.2, { x: 2, y: -0.1 }), angle: -0.5, spin: 1 });
    const ball = world.add({ shape: circle(0.25), x: 3, y: 0.25, restitution: 1, friction: 0 });
    run(world, 45);
    expectNear(world.get(ball).vy, 6, 0.1);
    expectNear(world.get(ball).vx, 0, 0.15);
    expect(world.get(paddle)).toMatchObject({ x: 0, y: 0, spin: 1 });
  });
});

describe('a mixed pile', () => {
  function pile(scale, broadPhase) {
    const bounds = { minX: -4 * scale, minY: 0, maxX: 4 * scale, maxY: Infinity };
    const world = scree.createWorld({ gravity: { x: 0, y: -10 * scale }, bounds, broadPhase });
    world.add({ type: 'static', shape: scaled(polygon([-2, 0, 2, 0, 1, 1, 0, 0.5, -1, 1]), scale) });
    const ids = times(42, (i) => {
      const [x, y] = [2.4 * (i % 3) - 2.4, 2.5 + 2.4 * Math.floor(i / 3)];
      return world.add({ shape: scaled(everyShape[i % 7][1], scale), x: x * scale, y: y * scale, angle: i });
    });
    return { world, ids };
  }

  test.each([64, 1 / 64])('moves the same at %d times the size', (scale) => {
    const [plain, other] = [pile(1).world, pile(scale).world];
    for (const world of [plain, other]) run(world, 200);
    plain.positions.forEach((value, i) => expectNear(other.positions[i] / scale, value, 1e-3));
  });

  test('moves the same while the broad phase is switched', () => {
    const [plain, other] = [pile(1, 'brute').world, pile(1).world];
    run(plain, 200);
    run(other, 200, (step) => other.configure({ broadPhase: broadPhases[(step >> 2) % 4] }));
    expect(other.positions).toEqual(plain.positions);
  });

  test('comes to rest, with nothing sunk into anything', () => {
    const { world, ids } = pile(1);
    run(world, 900);
    const states = ids.map((id) => world.get(id));
    const cores = states.map(coresOf);
    expect(sum(states.map(energyOf))).toBeLessThan(0.01);
    expect(Math.min(...cores.flatMap((p, i) => cores.slice(0, i).map((q) => gapBetween(p, q))))).toBeGreaterThan(-0.03);
    expect(world.stats().saturated).toBe(false);
  });
});
