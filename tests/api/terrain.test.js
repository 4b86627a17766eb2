// Heights, and the walkers on them.
import { describe, expect, test } from 'vitest';
import { between, seededRandom } from '../../web/scenes/random.js';
import { box, everyShape, pick, polygon, randomPlace, randomShapes, times } from './figures.js';
import { coresOf, distanceTo, placed } from './oracle.js';
import { addBall, broadPhases, circle, expectError, expectNear, run, scree } from './support.js';

const addGround = (world, shape, elevation, place) => world.add({ type: 'static', shape, elevation, ...place });
const addStrip = (world, from, to, height) => addGround(world, box(to - from, 400), height, { x: (from + to) / 2 });
const addWalker = (world, def) => addBall(world, 0.3, { maxStep: 1, ...def });

function walk(world, id, vx, vy, steps, each) {
  for (let step = 0; step < steps; step++) {
    world.set(id, { vx, vy });
    run(world, 1, each);
  }
  return world.get(id);
}

describe('heights', () => {
  test('elevationAt is the highest piece that covers the point, else the ground', () => {
    const random = seededRandom(1);
    const world = scree.createWorld({ groundElevation: 0.25 });
    const pieces = times(40, () => {
      const def = { shape: randomShapes(random), elevation: between(random, -5, 5), ...randomPlace(random, 8) };
      world.add({ type: 'static', ...def });
      return { cores: coresOf(def), elevation: def.elevation };
    });
    for (let i = 0; i < 1500; i++) {
      const point = times(2, () => between(random, -10, 10));
      const distances = pieces.map(({ cores }) => distanceTo(cores, point));
      if (distances.some((distance) => Math.abs(distance) < 1e-4)) continue;
      const heights = pieces.filter((_, k) => distances[k] < 0).map((piece) => piece.elevation);
      expect(world.elevationAt(...point)).toBe(heights.length > 0 ? Math.max(...heights) : 0.25);
    }
  });

  test('elevations and elevationAt follow every change without a step', () => {
    const world = scree.createWorld({ groundElevation: -2 });
    const walker = addWalker(world);
    addBall(world, 0.3, { y: 3 });
    const expectHeight = (height) =>
      expect([world.elevationAt(world.get(walker).x, 0), ...world.elevations.slice(0, 2)]).toEqual([height, height, 0]);
    expectHeight(-2);
    const hill = addStrip(world, -1, 1, 7);
    expectHeight(7);
    for (const [change, height] of [
      [() => world.set(hill, { elevation: 9 }), 9],
      [() => world.set(hill, { x: 5 }), -2],
      [() => world.configure({ groundElevation: 3 }), 3],
      [() => world.set(walker, { x: 5 }), 9],
      [() => world.set(hill, { shape: circle(1), y: 2 }), 3],
      [() => world.set(hill, { shape: circle(3) }), 9],
      [() => world.remove(hill), 3],
    ]) {
      run(world, 50);
      change();
      expectHeight(height);
    }
  });

  test('terrain is no obstacle, and queries see it only when asked', () => {
    const world = scree.createWorld();
    const hill = addGround(world, box(2, 2), 5, { x: 3, layer: 2 });
    const ball = addBall(world, 0.3, { vx: 60, events: true });
    run(world, 6, () => expect([world.events(), world.contacts()]).toEqual([[], []]));
    expectNear(world.get(ball).x, 6, 1e-4);
    for (const filter of [undefined, { sensors: true }, { layers: [2], terrain: false }, { layers: [1] }])
      expect([world.queryPoint(3, 0, filter), world.raycast(0, 0, 5, 0, filter)]).toEqual([[], null]);
    for (const filter of [{ terrain: true }, { layers: [2] }]) {
      expect([world.queryPoint(3, 0, filter), world.nearest(0, 0, 1, filter)]).toEqual([[hill], [hill]]);
      expectNear(world.raycast(0, 0, 5, 0, filter).x, 2, 1e-5);
    }
    world.set(hill, { elevation: null });
    expectNear(walk(world, ball, -5, 0, 60).x, 4.3, 0.02);
  });

  test('bad heights are refused', () => {
    const world = scree.createWorld();
    const hill = addStrip(world, 0, 1, 2);
    for (const call of [
      () => addBall(world, 1, { elevation: 1 }),
      () => world.set(hill, { type: 'dynamic' }),
      () => world.set(hill, { elevation: NaN }),
      () => addWalker(world, { maxStep: -1 }),
      () => addWalker(world, { maxDrop: NaN }),
      () => world.configure({ groundElevation: NaN }),
      () => world.elevationAt(NaN, 0),
    ])
      expectError(call, 'invalid-argument');
    expect([world.count, world.elevationAt(0.5, 0)]).toEqual([1, 2]);
  });
});

describe('walkers', () => {
  test.each(['dynamic', 'kinematic'].flatMap((type) => [0, 2].map((vy) => [type, vy])))(
    'a %s one climbs three steps and stops at the fourth, or slides along it at %i',
    (type, vy) => {
      const world = scree.createWorld();
      [0.5, 1, 1.5, 4].forEach((height, i) => addStrip(world, 1 + 2 * i, 3 + 2 * i, height));
      const seen = new Set();
      const end = walk(world, addWalker(world, { type }), 3, vy, 300, () => seen.add(world.elevations[4]));
      expect([...seen]).toEqual([0, 0.5, 1, 1.5]);
      expectNear(end.x, 6.99, 0.01);
      expectNear(end.y, 5 * vy, 0.02);
    },
  );

  test.each([
    [1, {}, true],
    [1.01, {}, false],
    [-1, {}, true],
    [-1.01, {}, false],
    [-3, { maxDrop: 3 }, true],
    [3, { maxDrop: 3 }, false],
    [-0.5, { maxDrop: 0 }, false],
    [-1e6, { maxDrop: Infinity }, true],
    [1e6, { maxStep: Infinity }, true],
    [-2, { maxStep: Infinity, maxDrop: 1 }, false],
    [9, { maxStep: null }, true],
  ])('a step of %f with %o is crossed: %s', (height, def, crosses) => {
    const world = scree.createWorld();
    addStrip(world, 1, 9, height);
    expectNear(walk(world, addWalker(world, def), 3, 0, 60).x, crosses ? 3 : 1, 0.012);
  });

  test.each([
    [1e6, 2],
    [Infinity, 3],
  ])('with a maxDrop of %f, one that heads for the void gets to %i', (maxDrop, x) => {
    const world = scree.createWorld({ groundElevation: -Infinity });
    addStrip(world, -2, 2, 0);
    expectNear(walk(world, addWalker(world, { maxDrop }), 3, 0, 60).x, x, 0.012);
    expect(world.elevations[1]).toBe(x > 2 ? -Infinity : 0);
  });

  test.each([0, 0.3, 2, 4].flatMap((angle) => [0, 1000].map((x) => [angle, x])))(
    'pieces that abut over the void leave no crack (turned by %f, at %i)',
    (angle, x) => {
      const world = scree.createWorld({ groundElevation: -Infinity });
      const at = (u, v) => {
        const [px, py] = placed([u, v], { x, angle });
        return { x: px, y: py };
      };
      times(400, (i) => addGround(world, box(0.7, 0.7), 1, { ...at(0.7 * (i % 20), 0.7 * Math.floor(i / 20)), angle }));
      world.setRule(0, 0, 'ignore');
      const ways = [0, 0.35].flatMap((v) => [0, 0.3, 1].map((slope) => [v, slope]));
      const ids = ways.map(([v, slope]) => {
        const [vx, vy] = placed([3, 3 * slope], { angle });
        return addWalker(world, { ...at(0.35, 0.7 + v), vx, vy });
      });
      run(world, 210);
      ways.forEach(([v, slope], i) => {
        const [end, body] = [at(10.85, 0.7 + v + 10.5 * slope), world.get(ids[i])];
        expectNear(Math.hypot(body.x - end.x, body.y - end.y), 0, 0.05);
      });
    },
  );

  test.each(everyShape)('a spinning %s at any speed never crosses a thin ridge', (_, shape) => {
    for (const vx of [3, 100, 30_000]) {
      const world = scree.createWorld();
      addStrip(world, 5, 5.1, 5);
      const id = world.add({ shape, vx, spin: 5, maxStep: 1 });
      run(world, 120, () => expect(world.get(id).centerX).toBeLessThan(5));
      expectNear(world.get(id).centerX, 5, 0.05);
    }
  });

  test.each(broadPhases)('a crowd does not press one over a cliff (%s)', (broadPhase) => {
    const bounds = { minX: -20, minY: 0, maxX: 20, maxY: 3 };
    const world = scree.createWorld({ broadPhase, gravity: { x: 50, y: 0 }, bounds });
    addStrip(world, 0, 10, -5);
    times(80, (i) => addWalker(world, { x: -1 - 0.7 * (i >> 2), y: 0.4 + 0.7 * (i % 4) + 0.002 * i, mass: 1 + i }));
    run(world, 180, () =>
      expect(Math.max(...world.positions.filter((_, i) => i > 0 && i % 2 === 0))).toBeLessThanOrEqual(0),
    );
  });

  test('one whose ground changes takes the new height', () => {
    const world = scree.createWorld();
    const id = addWalker(world);
    walk(world, id, 1, 0, 5);
    const hill = addStrip(world, -2, 2, 10);
    expectNear(walk(world, id, 3, 0, 60).x, 2, 0.012);
    world.set(hill, { x: 1 });
    expectNear(walk(world, id, 3, 0, 60).x, 3, 0.012);
    world.remove(hill);
    expectNear(walk(world, id, 3, 0, 60).x, 6, 0.012);
  });

  const cliffs = [
    ['one box', [box(100, 2, { y: 1 })]],
    ['a row of boxes', times(40, (i) => box(1, 2, { x: i - 5, y: 1 }))],
    ['a concave polygon', [polygon([-9, 0, 5, 0, 40, 0, 40, 5, 8, 1, 6, 4, 3, 1, -9, 5])]],
    ['tiles', [{ type: 'tiles', columns: 40, size: 1, x: -5, cells: times(80, (i) => +(i < 40 || i % 3 === 0)) }]],
  ];
  test.each(cliffs)('one slides along a cliff of %s, at any bearing and speed', (_, shapes) => {
    for (const type of ['dynamic', 'kinematic']) {
      for (const [angle, into] of [0, 0.4, 2.5].flatMap((a) => [0.1, 4, 200].map((v) => [a, v]))) {
        const world = scree.createWorld();
        for (const shape of shapes) addGround(world, shape, 5, { angle });
        const [x, y] = placed([0, -0.05], { angle });
        const end = walk(world, addWalker(world, { type, x, y, friction: 1 }), ...placed([5, into], { angle }), 120);
        const [along, across] = placed([end.x, end.y], { angle: -angle });
        expect([along, across], `${type} ${angle} ${into}`).toEqual([expect.closeTo(10, 1), expect.closeTo(0, 1)]);
      }
    }
  });

  test.each(['dynamic', 'kinematic'])('a %s one flows round a round hill, and backs out of a notch', (type) => {
    const world = scree.createWorld();
    addGround(world, circle(2), 5, { x: 3, y: -0.5 });
    addGround(world, polygon([8, -3, 20, -3, 20, 7, 8, 7, 16, 2]), 5);
    const id = addWalker(world, { type });
    const end = walk(world, id, 5, 0, 400);
    expectNear(Math.hypot(end.x - 16, end.y - 2), 0, 0.03);
    expectNear(walk(world, id, -5, 0, 60).x, 11, 0.05);
  });

  // Heights of 0, 0.8 and 1.6 are one land, and ridges of 10 fence in a convex yard on it.
  test.each(times(24, (i) => i))('none leaves a fenced yard or mounts a mesa (seed %i)', (seed) => {
    const random = seededRandom(seed);
    const centre = { x: pick(random, [0, 500]), y: 0 };
    const bounds = seed % 3 === 0 ? { minX: centre.x - 5.5, minY: -6.2, maxX: Infinity, maxY: 7 } : null;
    const gravity = { x: between(random, -40, 40), y: between(random, -40, 40) };
    const world = scree.createWorld({ broadPhase: broadPhases[seed % 4], bounds, gravity });
    const inYard = (reach) => {
      const place = randomPlace(random, reach);
      return { ...place, x: place.x + centre.x };
    };
    const bearings = times(3 + (seed % 4), (i) => seed + (2 * Math.PI * i) / (3 + (seed % 4)));
    for (const angle of bearings) addGround(world, box(0.02, 60, { x: 6.01 }), 10, { ...centre, angle });
    times(6, () => addGround(world, randomShapes(random), pick(random, [0.8, 1.6]), inYard(6)));
    times(3, () => world.add({ type: 'static', shape: randomShapes(random), ...inYard(6) }));
    const mesas = times(4, () => ({ shape: randomShapes(random), ...inYard(5) }));
    for (const mesa of mesas) world.add({ type: 'static', elevation: 10, ...mesa });
    const cores = mesas.flatMap(coresOf);
    const ids = times(50, (i) => {
      const shape = i % 4 === 0 ? box(0.6, 0.3) : circle(between(random, 0.1, 0.4));
      const type = i % 25 === 1 ? 'kinematic' : 'dynamic';
      const place = inYard(4);
      const isClear = distanceTo(cores, [place.x, place.y]) > 0.01;
      return isClear ? world.add({ shape, type, ...place, maxStep: 1, restitution: i % 2 }) : 0;
    }).filter(Boolean);
    const faults = [];
    run(world, 90, (step) => {
      for (const id of ids) {
        const [x, y] = world.positions.subarray(2 * world.indexOf(id));
        const out = Math.max(...bearings.map((angle) => (x - centre.x) * Math.cos(angle) + y * Math.sin(angle))) - 6;
        if (out > 1e-4 || (step % 5 === 0 && distanceTo(cores, [x, y]) < -1e-4)) faults.push({ step, id, x, y });
      }
      const [vx, vy] = placed([10 ** between(random, 0, 4), 0], { angle: between(random, 0, 7) });
      world.set(pick(random, ids), { vx, vy });
    });
    expect(faults.slice(0, 3)).toEqual([]);
  });
});

test('a giant walker does not leave a tiny island, whichever way it goes', () => {
  for (let way = 0; way < 20; way++) {
    const world = scree.createWorld({ groundElevation: -Infinity });
    world.add({ type: 'static', shape: { type: 'circle', radius: 0.1 }, elevation: 0 });
    const motion = { type: 'kinematic', vx: 1e7 * Math.cos(way), vy: 1e7 * Math.sin(way) };
    const walker = world.add({ shape: { type: 'circle', radius: 1e8 }, maxStep: 0, ...motion });
    world.step(1);
    const { x, y } = world.get(walker);
    expect(Math.hypot(x, y)).toBeLessThanOrEqual(0.1);
  }
});

test.each([
  ['its maxStep is lowered', (world, walker) => world.set(walker, { maxStep: 0.1 })],
  ['the ground sinks', (world) => world.configure({ groundElevation: -5 })],
  ['the step rises', (world, _, step) => world.set(step, { elevation: 3 })],
])('a walker stops at a step that it could have climbed until %s', (_, change) => {
  const world = scree.createWorld();
  const step = addStrip(world, 0, 10, 0.5);
  const walker = addWalker(world, { x: -0.5 });
  walk(world, walker, 1, 0, 20);
  change(world, walker, step);
  expectNear(walk(world, walker, 1, 0, 60).x, -0.01, 0.01);
});

test.each([-0.01, 2e-5])('a step from x = %f that ends within rounding of the far side does not span a gully', (x) => {
  const world = scree.createWorld();
  addStrip(world, -10, 0, 3);
  addStrip(world, 0.05, 10, 3);
  const walker = addWalker(world, { type: 'kinematic', x, y: 150 });
  expect(walk(world, walker, 60 * (0.05 - 2e-5 - x), 0, 1).x).toBeLessThan(1e-4);
});
