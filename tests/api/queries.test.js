import { describe, expect, test } from 'vitest';
import { between, seededRandom } from '../../web/scenes/random.js';
import {
  bodyTypes,
  box,
  capsule,
  pick,
  polygon,
  randomConvex,
  randomPlace,
  randomShape,
  randomShapes,
  scaled,
  times,
} from './figures.js';
import { core, coresOf, distanceTo, firstFraction, gapBetween } from './oracle.js';
import { broadPhases, circle, dt, expectError, expectNear, scree } from './support.js';

const blur = 1e-4;
const square = polygon([-1, -1, 1, -1, 1, 1, -1, 1]);

describe('collide', () => {
  const moved = (def, { nx, ny }, by) => coresOf({ ...def, x: def.x + nx * by, y: def.y + ny * by });

  function forEachOverlap(seed, makeShape, check) {
    const random = seededRandom(seed);
    const world = scree.createWorld();
    for (let round = 0; round < 800; round++) {
      const [a, b] = times(2, () => ({
        shape: makeShape(random),
        ...randomPlace(random, 1),
        type: pick(random, bodyTypes),
      }));
      const overlap = world.collide(world.add(a), world.add(b));
      const gap = gapBetween(coresOf(a), coresOf(b));
      const story = JSON.stringify({ a, b, overlap });
      if (Math.abs(gap) > blur) expect(overlap !== null, story).toBe(gap < 0);
      if (overlap) check(a, b, overlap, story);
    }
  }

  test('moving b by the depth along the normal just parts any two bodies', () => {
    forEachOverlap(5, randomShapes, (a, b, overlap, story) => {
      expectNear(Math.hypot(overlap.nx, overlap.ny), 1, 1e-5);
      expect(Math.abs(gapBetween(coresOf(a), moved(b, overlap, overlap.depth))), story).toBeLessThan(blur);
    });
  });

  test('no shorter move parts two convex shapes, and the point is where they meet', () => {
    forEachOverlap(6, randomConvex, (a, b, overlap, story) => {
      const ways = times(16, (i) => ({ nx: Math.cos(0.4 * i), ny: Math.sin(0.4 * i) }));
      const gaps = [overlap, ...ways].map((way) => gapBetween(coresOf(a), moved(b, way, overlap.depth)));
      expect(Math.abs(gaps[0]), story).toBeLessThan(blur);
      expect(Math.max(...gaps), story).toBeLessThan(blur);
      const away = [a, b].map((def) => distanceTo(coresOf(def), [overlap.x, overlap.y]));
      expect(Math.max(...away), story).toBeLessThan(overlap.depth + blur);
    });
  });

  test('shapes on one spot or one line are parted too', () => {
    const shapes = [circle(1), square, capsule(2, 0.5), capsule(0, 1), polygon([-2, -2, 2, -2, 2, 2, 0, 0, -2, 2])];
    const world = scree.createWorld();
    for (const [first, second] of shapes.flatMap((p) => shapes.map((q) => [p, q]))) {
      for (const x of [0, 0.5]) {
        const [a, b] = [{ shape: first }, { shape: second, x, y: 0 }];
        const overlap = world.collide(world.add(a), world.add(b));
        const story = JSON.stringify({ a, b, overlap });
        expect(overlap, story).not.toBeNull();
        expect(Math.abs(gapBetween(coresOf(a), moved(b, overlap, overlap.depth))), story).toBeLessThan(blur);
      }
    }
  });
});

describe.each(broadPhases)('on %s', (broadPhase) => {
  test('a ray sees every change without a step', () => {
    const world = scree.createWorld({ broadPhase });
    const ray = () => world.raycast(0, 20, 0, -80);
    expect(ray()).toBeNull();
    const id = world.add({ shape: box(20, 20), tag: 7 });
    expect(ray()).toMatchObject({ id, tag: 7, fraction: expect.closeTo(0.1, 6), y: expect.closeTo(10, 5), ny: 1 });
    world.set(id, { y: -5 });
    expectNear(ray().fraction, 0.15, 1e-6);
    world.remove(id);
    expect(ray()).toBeNull();
  });

  test('every query agrees with brute force while the world changes', () => {
    const random = seededRandom(7 + broadPhases.indexOf(broadPhase));
    const world = scree.createWorld({ broadPhase });
    const ids = [];
    const spot = () => [between(random, -11, 11), between(random, -11, 11)];
    const traits = () => ({ type: pick(random, bodyTypes), layer: pick(random, [0, 1, 31]), sensor: random() < 0.2 });
    const add = () => ids.push(world.add({ shape: randomShapes(random), ...randomPlace(random, 10), ...traits() }));
    const changes = [
      add,
      () => ids.push(...world.addCircles({ x: spot(), y: spot(), radius: 0.5, vx: 9 })),
      () => world.remove(ids.splice(Math.floor(random() * ids.length), 1)[0]),
      () => world.set(pick(random, ids), randomPlace(random, 10)),
      () => world.set(pick(random, ids), { angle: random() }),
      () => world.set(pick(random, ids), { shape: randomShapes(random) }),
      () => world.set(pick(random, ids), traits()),
      () => world.setPositions(world.positions.map((value) => value + between(random, -1, 1))),
      () => world.step(dt),
    ];
    times(30, add);

    for (let round = 0; round < 120; round++) {
      times(pick(random, [1, 1, 3]), () => pick(random, changes)());
      const filter = pick(random, [
        undefined,
        { sensors: true },
        { layers: [31, 0] },
        { layers: [1], sensors: false },
        { ignore: times(9, () => pick(random, ids)) },
      ]);
      const { layers, sensors = layers !== undefined, ignore = [] } = filter ?? {};
      const bodies = ids
        .map((id) => ({ id, ...world.get(id) }))
        .filter(
          ({ id, layer, sensor }) => (layers?.includes(layer) ?? true) && (sensors || !sensor) && !ignore.includes(id),
        )
        .map((body) => ({ id: body.id, cores: coresOf(body) }))
        .sort((p, q) => p.id - q.id);
      const coresWith = (id) => bodies.find((body) => body.id === id).cores;
      const expectFound = (found, region) => {
        const isFound = ({ id, cores }) => gapBetween(cores, region) < (found.includes(id) ? blur : -blur);
        expect(found, `round ${round}`).toEqual(bodies.filter(isFound).map(({ id }) => id));
      };

      const [from, to, radius] = [spot(), spot(), between(random, 0.1, 2)];
      const [x, y] = from;
      const shape = { ...randomShape(random), ...randomPlace(random, 10) };
      expectFound(world.queryPoint(x, y, filter), [core([from])]);
      expectFound(world.queryCircle(x, y, radius, filter), [core([from], radius)]);
      expectFound(
        world.queryBox(x - 2, y - radius, x + 2, y + radius, filter),
        coresOf({ shape: box(4, 2 * radius), x, y }),
      );
      expectFound(world.queryShape(shape, filter), coresOf({ shape }));

      const distanceOf = (cores) => Math.max(distanceTo(cores, from), 0);
      const distances = bodies.map(({ cores }) => distanceOf(cores)).sort((p, q) => p - q);
      const nearest = world.nearest(x, y, 6, filter);
      expect(new Set(nearest).size).toBe(Math.min(6, bodies.length));
      nearest.forEach((id, i) => expectNear(distanceOf(coresWith(id)), distances[i], blur));

      for (const girth of [0, radius / 2]) {
        const hit = girth ? world.castCircle(...from, ...to, girth, filter) : world.raycast(...from, ...to, filter);
        const first = Math.min(...bodies.map(({ cores }) => firstFraction(cores, from, to, girth)));
        expect(hit === null, `round ${round}`).toBe(first === Infinity);
        if (!hit) continue;
        expectNear(hit.fraction, first, blur);
        if (first === 0) continue;
        const outBy = (by) => [hit.x + by * hit.nx, hit.y + by * hit.ny];
        for (const by of [0, girth || 1e-3]) expectNear(distanceTo(coresWith(hit.id), outBy(by)), by, blur);
        from.forEach((start, axis) => expectNear(outBy(girth)[axis], start + first * (to[axis] - start), 1e-3));
      }
    }
  });
});

describe('edge cases', () => {
  test.each([circle(1), box(2, 2), capsule(1, 1), square])('a cast that starts inside a $type hits at 0', (shape) => {
    const world = scree.createWorld();
    const id = world.add({ shape });
    const hit = { id, fraction: 0, x: 0.25, y: 0.5, nx: -1 };
    expect(world.raycast(0.25, 0.5, 9, 0.5)).toMatchObject(hit);
    expect(world.castCircle(0.25, 0.5, 9, 0.5, 0.1)).toMatchObject(hit);
    expect(world.raycast(0.25, 0.5, 0.25, 0.5)).toMatchObject({ id, fraction: 0 });
    expect(world.raycast(5, 5, 5, 5)).toBeNull();
  });

  test.each([circle(1), box(2, 2), capsule(1, 1), square])(
    'touching a $type is no overlap, but its surface is in it',
    (shape) => {
      const world = scree.createWorld();
      const id = world.add({ shape });
      expect(world.queryPoint(0, 1)).toEqual([id]);
      expect([world.queryCircle(0, 2, 1), world.queryBox(-1, 1, 1, 2), world.queryShape(box(2, 2, { y: 2 }))]).toEqual([
        [],
        [],
        [],
      ]);
      expect(world.collide(id, world.add({ shape, y: 2 }))).toBeNull();
    },
  );

  test('ties go to the lower id, also after an index is used again', () => {
    const world = scree.createWorld();
    world.remove(times(2, () => world.add({ shape: square }))[0]);
    for (const type of bodyTypes) world.add({ shape: square, type });
    const ids = times(4, (i) => world.idAt(i)).sort((p, q) => p - q);
    expect(world.queryPoint(0, 0)).toEqual(ids);
    expect(world.nearest(5, 0, 3)).toEqual(ids.slice(0, 3));
    expect(world.nearest(0, 0, 99)).toEqual(ids);
    expect(world.raycast(5, 0, 0, 0).id).toBe(ids[0]);
    expect(world.raycast(5, 0, 0, 0, { ignore: ids[0] }).id).toBe(ids[1]);
    expect([world.nearest(0, 0, 0), world.queryPoint(0, 0, { layers: [] })]).toEqual([[], []]);
  });

  test('a line is hit from both sides and end on, and found by what crosses it', () => {
    const world = scree.createWorld();
    const id = world.add({ type: 'static', shape: capsule(4, 0) });
    expect(world.raycast(1, 1, 1, -3)).toMatchObject({ id, fraction: 0.25, ny: 1 });
    expect(world.raycast(1, -1, 1, 3)).toMatchObject({ id, fraction: 0.25, ny: -1 });
    expect(world.raycast(-4, 0, 4, 0)).toMatchObject({ id, fraction: 0.25, nx: -1 });
    expect([
      world.queryCircle(0, 0, 0.1),
      world.queryBox(-1, -1, 1, 1),
      world.queryShape(capsule(1, 0, { angle: 1 })),
    ]).toEqual([[id], [id], [id]]);
  });

  test('a box with open sides, or with no width, is exact', () => {
    const world = scree.createWorld();
    for (const shape of [circle(1), box(Math.SQRT2, Math.SQRT2, { angle: Math.PI / 4 }), capsule(1, 0.5)])
      world.add({ shape });
    const count = (...sides) => world.queryBox(...sides).length;
    expect(count(-Infinity, -Infinity, Infinity, Infinity)).toBe(3);
    expect([0.99, 1.01].map((x) => count(x, -Infinity, Infinity, Infinity))).toEqual([3, 0]);
    expect([0.99, 1.01].map((x) => count(-Infinity, -Infinity, -x, Infinity))).toEqual([3, 0]);
    expect([0.3, 0.47, 0.6, 0.72].map((x) => count(x, x, Infinity, Infinity))).toEqual([3, 3, 1, 0]);
    expect([0.3, 0.47, 0.6, 0.72].map((x) => count(-Infinity, -Infinity, -x, -x))).toEqual([3, 3, 1, 0]);
    expect([0, 0.99, 1.01].map((x) => count(x, -5, x, 5))).toEqual([3, 3, 0]);
  });

  test.each([1e-6, 1e6])('a world scaled by %d gives the same answers', (scale) => {
    const random = seededRandom(8);
    const [plain, other] = [scree.createWorld(), scree.createWorld()];
    for (let i = 0; i < 40; i++) {
      const def = { shape: randomShapes(random), ...randomPlace(random, 10) };
      plain.add(def);
      other.add({ ...def, shape: scaled(def.shape, scale), x: def.x * scale, y: def.y * scale });
    }
    for (let round = 0; round < 100; round++) {
      const [x, y, toX, toY] = times(4, () => between(random, -12, 12));
      const ask = (world, s) => [
        world.queryCircle(x * s, y * s, s),
        world.queryShape(box(3 * s, s, { x: x * s, y: y * s, angle: toX })),
        world.nearest(x * s, y * s, 3),
        world.raycast(x * s, y * s, toX * s, toY * s)?.id,
      ];
      expect(ask(other, scale)).toEqual(ask(plain, 1));
    }
  });

  test('bad arguments are named', () => {
    const world = scree.createWorld();
    const [id, gone] = times(2, () => world.add({ shape: square }));
    world.remove(gone);
    for (const [call, message, code = 'invalid-argument'] of [
      [() => world.queryPoint(NaN, 0), /x.*NaN/],
      [() => world.queryPoint(0), /y/],
      [() => world.queryCircle(0, 0, -1), /radius.*-1/],
      [() => world.queryBox(1, 0, 0, 1), /minX|maxX/],
      [() => world.queryBox(0, NaN, 1, 1), /minY/],
      [() => world.queryShape(null), /shape/],
      [() => world.nearest(0, 0, 1.5), /k.*1\.5/],
      [() => world.nearest(0, 0, -1), /k.*-1/],
      [() => world.raycast(0, 0, Infinity, 0), /x1/],
      [() => world.raycast(0, '0', 1, 0), /y0/],
      [() => world.raycast(0, 0, 1, 2e9), /y1/, 'limit'],
      [() => world.castCircle(0, 0, 1, 1), /radius/],
      [() => world.queryPoint(0, 0, { layer: 1 }), /layer/],
      [() => world.queryPoint(0, 0, { layers: [32] }), /layers\[0\].*32/],
      [() => world.queryPoint(0, 0, { layers: 1 }), /layers/],
      [() => world.queryPoint(0, 0, { sensors: 1 }), /sensors/],
      [() => world.queryPoint(0, 0, { ignore: gone }), /ignore/, 'stale-id'],
      [() => world.collide(id, gone), /b/, 'stale-id'],
      [() => world.collide(0, id), /a/, 'stale-id'],
      [() => world.collide(id, id), /b/],
      [() => world.contacts(gone), /id/, 'stale-id'],
      [() => world.contacts(0), /id/, 'stale-id'],
      [() => world.setRule(0, 32, 'block'), /layerB.*32/],
      [() => world.setRule(0, 0, 'collide'), /rule.*collide/],
    ]) {
      expectError(call, code, message);
    }
    expect(world.queryPoint(0, 0)).toEqual([id]);
  });
});
