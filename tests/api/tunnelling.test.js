// No solid body passes through a static one.
import { describe, expect, test } from 'vitest';
import { between, seededRandom } from '../../web/scenes/random.js';
import { box, capsule, everyShape, pick, polygon, scaled, times } from './figures.js';
import { placed } from './oracle.js';
import { addBall, broadPhases, circle, down, expectNear, run, scree } from './support.js';

const addWall = (world, shape, def) => world.add({ type: 'static', shape, friction: 0, ...def });
const bullets = [
  ['circle', circle(0.1)],
  ['box', box(0.2, 0.2)],
];

describe.each(broadPhases)('on the %s', (broadPhase) => {
  test.each(bullets.flatMap((b) => [300, 30_000].map((vx) => [b[0], vx, b[1]])))(
    'a %s at %i stops at a thin wall, with one begin',
    (_, vx, shape) => {
      const world = scree.createWorld({ broadPhase });
      addWall(world, box(0.2, 10), { x: 10.1 });
      const id = world.add({ shape, x: 0.5, vx, friction: 0, events: true });
      const begins = [];
      run(world, 60, () => {
        expect(world.get(id).x).toBeLessThan(9.904);
        begins.push(...world.events().filter((event) => event.type === 'begin'));
      });
      expect(begins).toMatchObject([{ nx: expect.closeTo(-1, 3) }]);
      expectNear(world.get(id).x, 9.9, 0.004);
    },
  );
});

test.each(bullets)('a %s with restitution 1 leaves a wall as from a mirror', (_, shape) => {
  for (const vx of [5, 30, 300, 30_000]) {
    const world = scree.createWorld();
    addWall(world, box(0.2, 100), { x: 2.1 });
    const id = world.add({ shape, vx, vy: vx / 2, friction: 0, restitution: 1 });
    run(world, 40);
    const end = world.get(id);
    expect([end.vx / vx, end.vy / vx], `at ${vx}`).toEqual([expect.closeTo(-1, 1.5), expect.closeTo(0.5, 1.5)]);
  }
});

test.each([...bullets, ['capsule', capsule(0.4, 0.1)]])('a fast %s slides along a floor undisturbed', (_, shape) => {
  for (const ground of [box(4000, 1, { y: -0.5 }), capsule(4000, 0)]) {
    for (const vx of [20, 300, 3000]) {
      const world = scree.createWorld({ gravity: down });
      addWall(world, ground);
      const id = world.add({ shape, y: 0.1, vx, friction: 0 });
      run(world, 30, () => expectNear(world.get(id).y, 0.1, 0.004));
      const end = world.get(id);
      expect([end.x / vx, end.vx / vx, end.angle], `${ground.type} ${vx}`).toEqual(
        [0.5, 1, 0].map((value) => expect.closeTo(value, 2)),
      );
    }
  }
});

test('a bullet flies through a gap that it fits, and through what does not block it', () => {
  const world = scree.createWorld();
  world.setRule(0, 1, 'ignore');
  world.setRule(0, 2, 'overlap');
  for (const y of [-1.11, 1.11]) addWall(world, box(1, 2), { x: 2, y });
  [{ sensor: true }, { layer: 1 }, { layer: 2 }].forEach((def, i) => addWall(world, box(1, 9), { x: 4 + i, ...def }));
  const id = addBall(world, 0.1, { vx: 600 });
  run(world, 1);
  expectNear(world.get(id).x, 10, 1e-3);
  expect(world.get(id).vx).toBe(600);
});

// Each encloses the square from -4 to 4; the number is the thickness of its walls.
const sides = (make) => times(4, (i) => make((i * Math.PI) / 2));
const onSide = (angle, distance) => {
  const [x, y] = placed([0, distance], { angle });
  return { x, y, angle };
};
const ring = times(82 * 82, (i) => +[i % 82, Math.floor(i / 82)].some((n) => n % 81 === 0));
const bracket = [4.1, 4.1, -4.1, 4.1, -4.1, -4.1, -4, -4.1, -4, 4, 4.1, 4];
const cages = [
  ['thin walls', 0.02, sides((angle) => box(8.04, 0.02, onSide(angle, 4.01)))],
  ['lines', 0, sides((angle) => capsule(8, 0, onSide(angle, 4)))],
  ['concave polygons', 0.1, [polygon(bracket), polygon(bracket, { angle: Math.PI })]],
  ['tiles', 0.1, [{ type: 'tiles', columns: 82, size: 0.1, x: -4.1, y: -4.1, cells: ring }]],
];

const thinShapes = [
  ['plank', box(2, 0.1)],
  ['sliver', polygon([0, 0, 2, 0, 0, 0.15])],
];

describe.each(cages)('a cage of %s', (_, thickness, walls) => {
  function caged(seed, options) {
    const random = seededRandom(seed);
    const world = scree.createWorld({ broadPhase: broadPhases[seed % 4], ...options });
    const angle = seed % 2 === 0 ? 0 : between(random, 0, 6);
    for (const shape of walls) addWall(world, shape, { angle, friction: 0.3 });
    const ids = [];
    const add = (shape, u, v, def) => {
      const [x, y] = placed([u, v], { angle });
      ids.push(world.add({ shape, x, y, ...def }));
    };
    const kick = (id, most) => {
      const [vx, vy] = placed([10 ** between(random, 0.5, most), 0], { angle: between(random, 0, 7) });
      world.set(id, { vx, vy, spin: pick(random, [0, 10, -100]) });
    };
    /** Null, or the first body to have its centre well outside. */
    const escape = (steps, each) => {
      for (let step = 0; step < steps; step++) {
        each(step);
        run(world, 1);
        for (const id of ids) {
          const { centerX, centerY, shape } = world.get(id);
          const out = Math.max(...placed([centerX, centerY], { angle: -angle }).map(Math.abs));
          if (!(out < 4.3 + thickness)) return { seed, step, out, shape: JSON.stringify(shape) };
        }
      }
      world.dispose();
      return null;
    };
    return { world, random, ids, add, kick, escape };
  }
  const expectNoEscape = (count, trial) => expect(times(count, trial).filter(Boolean)).toEqual([]);
  const anyShape = (random) => scaled(pick(random, everyShape)[1], between(random, 0.2, 0.6));

  test.each([...everyShape, ...thinShapes])('holds a spinning, bouncy %s at any speed', (_name, shape) => {
    expectNoEscape(20, (seed) => {
      const { random, ids, add, kick, escape } = caged(seed);
      add(scaled(shape, between(random, 0.1, 1.5)), 0, 0, { restitution: (seed % 3) / 2 });
      return escape(120, (step) => step % 8 === 0 && kick(ids[0], 4.5));
    });
  });

  test('holds linked bodies, also when a link pulls them from outside', () => {
    expectNoEscape(8, (seed) => {
      const { world, random, ids, add, kick, escape } = caged(seed);
      times(6, (i) => add(anyShape(random), i - 2.5, 0));
      for (let i = 1; i < 6; i++) world.addLink({ a: ids[i], b: ids[i - 1], ...(i % 2 && { hertz: 5 }) });
      if (seed >= 4) world.addLink({ a: ids[0], b: { x: 9, y: 2 * seed - 8 }, length: 1 });
      return escape(120, (step) => step % 8 === 0 && kick(pick(random, ids), 3.5));
    });
  });

  test('holds light bodies under a heavy crowd', () => {
    expectNoEscape(4, (seed) => {
      const { random, ids, add, kick, escape } = caged(seed, { gravity: { x: 30, y: -100 } });
      times(49, (i) => add(anyShape(random), (i % 7) - 3, Math.floor(i / 7) - 3, { mass: i % 2 ? 100 : 0.1 }));
      return escape(100, (step) => step % 10 === 0 && kick(pick(random, ids), 3));
    });
  });

  test('holds a body that a kinematic ram presses against it', () => {
    expectNoEscape(7, (i) => {
      const { world, add, escape } = caged(2 * i);
      add(scaled(everyShape[i][1], 0.5), 3, 0);
      const ram = world.add({ type: 'kinematic', shape: box(2, 6), x: 1 });
      return escape(120, (step) => world.set(ram, { vx: step < 80 ? 2 : 0 }));
    });
  });
});
