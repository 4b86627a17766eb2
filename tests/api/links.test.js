// What links do to bodies.
import { describe, expect, test } from 'vitest';
import { between, seededRandom } from '../../web/scenes/random.js';
import { box, everyShape, scaled, times } from './figures.js';
import { placed } from './oracle.js';
import { addBall, broadPhases, circle, down, dt, expectNear, run, scree } from './support.js';

const origin = { x: 0, y: 0 };
const apart = (p, q) => Math.hypot(p.x - q.x, p.y - q.y);

function chain(weight, options) {
  const world = scree.createWorld({ gravity: down, ...options });
  const beads = times(20, (i) => addBall(world, 0.1, { y: -0.5 * (i + 1), mass: i < 19 ? 0.1 : weight }));
  const links = beads.map((a, i) => world.addLink({ a, b: beads[i - 1] ?? origin, length: 0.5 }));
  return { world, beads, links };
}

/** From the times at which `read` passes upwards through 0. */
function periodOf(world, steps, read) {
  const crossings = [];
  let before = read();
  run(world, steps, (step) => {
    const now = read();
    if (before < 0 && now >= 0) crossings.push((step + before / (before - now)) * dt);
    before = now;
  });
  return (crossings.at(-1) - crossings[0]) / (crossings.length - 1);
}

describe('rods and pins', () => {
  test('a chain keeps its length, and each link carries what hangs below it', () => {
    const { world, beads, links } = chain(1);
    run(world, 300);
    expectNear(world.get(beads[19]).y, -10, 0.2);
    links.forEach((link, i) => expectNear(world.linkForce(link), 29 - i, 0.02 * (29 - i)));
  });

  test.each([4, 16, 64])('a chain with a mass of 100 stays finite and whole, with %i substeps', (substeps) => {
    const { world, links } = chain(100, { substeps });
    run(world, 600);
    expect([...world.positions, ...world.velocities].every(Number.isFinite)).toBe(true);
    expect(world.linkIds()).toEqual(links);
  });

  test('a pendulum has its period, and keeps swinging', () => {
    const world = scree.createWorld({ gravity: down });
    const swing = (5 * Math.PI) / 180;
    const a = addBall(world, 0.05, { x: Math.sin(swing), y: -Math.cos(swing) });
    world.addLink({ a, b: origin });
    const period = periodOf(world, 600, () => world.get(a).x);
    expectNear(period, 1.99, 0.02);
    let widest = 0;
    run(world, 120, () => (widest = Math.max(widest, world.get(a).x)));
    expectNear(widest, Math.sin(swing), 0.005);
  });

  test('a plank whose shape is off its origin swings on a hinge as a physical pendulum', () => {
    const world = scree.createWorld({ gravity: down });
    const angle = 0.08 - Math.PI / 2;
    const [x, y] = placed([-1, -3], { angle });
    const a = world.add({ shape: box(2, 0.2, { x: 2, y: 3 }), x, y, angle });
    world.addLink({ a, b: origin, anchorA: { x: 1, y: 3 }, length: 0 });
    const period = periodOf(world, 600, () => world.get(a).centerX);
    expectNear(period, 2 * Math.PI * Math.sqrt((1 + 4.04 / 12) / 10), 0.023);
  });

  test.each(everyShape)('a hinge holds a swinging %s to a turned static body', (_, shape) => {
    const world = scree.createWorld({ gravity: down });
    const post = { x: 3, y: 1, angle: 1 };
    const [x, y] = placed([0.5, -1], post);
    const b = world.add({ type: 'static', shape: box(1, 3, { x: 0.3 }), ...post });
    const a = world.add({ shape, x: x + 0.4, y: y - 0.1 });
    world.addLink({ a, b, anchorA: { x: -0.4, y: 0.1 }, anchorB: { x: 0.5, y: -1 }, length: 0 });
    const height = world.get(a).centerY;
    run(world, 240, () => {
      const [px, py] = placed([-0.4, 0.1], world.get(a));
      expectNear(Math.hypot(px - x, py - y), 0, 0.02);
      expect(world.get(a).centerY).toBeLessThan(height + 0.02);
    });
  });

  test('a whirled ball keeps its speed, and pulls with m v² / r', () => {
    const world = scree.createWorld();
    const a = addBall(world, 0.2, { x: 2, vy: 3, mass: 4 });
    const link = world.addLink({ a, b: origin });
    run(world, 120);
    expectNear(Math.hypot(...world.velocities), 3, 0.06);
    expectNear(world.linkForce(link), 18, 0.8);
  });

  test.each([
    ['hanging', -1, {}, 20],
    ['standing', 1, {}, -20],
    ['hanging on a rope', -1, { maxLength: 1 }, 20],
    ['standing on a least length', 1, { minLength: 1 }, -20],
    ['on a pin', 0, { length: 0 }, 20],
    ['on a spring', -1, { hertz: 2, dampingRatio: 1 }, 20],
    ['standing on a spring', 1, { hertz: 2, dampingRatio: 1 }, -20],
    ['on the stop of a spring', -1, { length: 0.5, maxLength: 1, hertz: 0.5 }, 20],
  ])('linkForce is the weight of a body %s, awake or asleep', (_, y, def, force) => {
    const world = scree.createWorld({ gravity: down });
    const link = world.addLink({ a: addBall(world, 0.2, { y, mass: 2 }), b: origin, ...def });
    expect(world.linkForce(link)).toBe(0);
    for (const steps of [40, 200]) {
      run(world, steps);
      expectNear(world.linkForce(link), force, 0.4);
    }
  });

  test('a kinematic body tows a load, and is not slowed', () => {
    const world = scree.createWorld();
    const tug = addBall(world, 0.5, { type: 'kinematic', vx: 2 });
    const load = addBall(world, 0.5, { x: -3, mass: 1000 });
    world.addLink({ a: tug, b: load });
    run(world, 120);
    expectNear(world.get(tug).x, 4, 1e-3);
    expectNear(world.get(load).x, 1, 0.01);
    expectNear(world.get(load).vx, 2, 0.01);
  });

  test('a spinning kinematic body carries what is pinned to its rim', () => {
    const world = scree.createWorld();
    const b = world.add({ type: 'kinematic', shape: box(1, 1, { x: 1 }), spin: 1 });
    const a = addBall(world, 0.3, { x: 2 });
    world.addLink({ a, b, anchorB: { x: 2, y: 0 }, length: 0 });
    run(world, 120);
    expectNear(apart(world.get(a), { x: 2 * Math.cos(2), y: 2 * Math.sin(2) }), 0, 0.01);
  });

  test('a rod between bodies at one point parts them', () => {
    const world = scree.createWorld();
    const [a, b] = times(2, () => addBall(world, 0.5));
    world.addLink({ a, b, length: 2 });
    run(world, 180);
    expectNear(apart(world.get(a), world.get(b)), 2, 0.02);
  });

  test('a hub holds more spokes than there are colours', () => {
    const world = scree.createWorld({ gravity: down });
    world.setRule(0, 0, 'ignore');
    const hub = addBall(world, 0.5, { mass: 50 });
    const top = world.addLink({ a: hub, b: { x: 0, y: 1 } });
    times(100, (i) => world.addLink({ a: hub, b: addBall(world, 0.1, { y: -1 - i / 50, mass: 1 }) }));
    run(world, 180);
    expectNear(world.linkForce(top), 1500, 30);
  });
});

describe('ropes and springs', () => {
  test('a slack rope does nothing', () => {
    const world = scree.createWorld();
    const link = world.addLink({ a: addBall(world, 0.5), b: addBall(world, 0.5, { x: 3 }), maxLength: 5 });
    run(world, 120);
    expect([...world.positions]).toEqual([0, 0, 3, 0]);
    expectNear(world.linkForce(link), 0, 0);
  });

  test.each([4, -4, 400, -400])('limits catch a body at %i, and the two go on together', (vx) => {
    const world = scree.createWorld();
    const a = addBall(world, 0.5, { mass: 3 });
    const b = addBall(world, 0.5, { x: 3, mass: 1, vx });
    world.addLink({ a, b, minLength: 2, maxLength: 5 });
    run(world, 60, () => expectNear(world.get(b).x - world.get(a).x, 3.5, 1.55));
    for (const id of [a, b]) expectNear(world.get(id).vx / vx, 0.25, 0.01);
  });

  test.each([0.5, 2, 5])('a spring of %f hertz has that rate, whatever the masses', (hertz) => {
    const world = scree.createWorld();
    const [a, b] = [addBall(world, 0.2, { mass: 1 }), addBall(world, 0.2, { x: 2.5, mass: 30 })];
    world.addLink({ a, b, length: 2, hertz });
    expectNear(hertz * periodOf(world, 300 / hertz, () => world.get(b).x - world.get(a).x - 2), 1, 0.02);
  });

  test.each([0, 0.1, 0.3])('a spring with a damping ratio of %f loses what it should in two swings', (ratio) => {
    const world = scree.createWorld();
    const a = addBall(world, 0.2, { x: 3 });
    world.addLink({ a, b: origin, length: 2, hertz: 1, dampingRatio: ratio });
    const slowing = Math.sqrt(1 - ratio ** 2);
    run(world, Math.round(120 / slowing));
    expectNear(world.get(a).x - 2, Math.exp((-4 * Math.PI * ratio) / slowing), 0.03);
  });

  test.each([{ length: 2 }, { maxLength: 2 }, { length: 0 }])('a damped spring %o sags by g / ω²', (def) => {
    const world = scree.createWorld({ gravity: down });
    const rest = def.length ?? def.maxLength;
    const a = addBall(world, 0.2, { y: -rest });
    world.addLink({ a, b: origin, ...def, hertz: 1, dampingRatio: 1 });
    const end = -rest - 10 / (2 * Math.PI) ** 2;
    run(world, 180, () => expect(world.get(a).y).toBeGreaterThan(end - 0.002));
    expectNear(world.get(a).y, end, 0.005);
  });

  test.each([20, -20])('the stops of a spring hold a body thrown at %i', (vx) => {
    const world = scree.createWorld();
    const a = addBall(world, 0.2, { x: 2, vx });
    world.addLink({ a, b: origin, length: 2, minLength: 1.5, maxLength: 2.5, hertz: 1 });
    run(world, 120, () => expectNear(world.get(a).x, 2, 0.52));
  });

  test.each([30, 1000, 1e6])('a spring of %i hertz gains no energy', (hertz) => {
    const world = scree.createWorld();
    const a = addBall(world, 0.2, { x: 2.1 });
    world.addLink({ a, b: origin, length: 2, hertz });
    run(world, 120, () => expectNear(world.get(a).x, 2, 0.105));
  });
});

describe('any links', () => {
  const kinds = (s) => [{}, { maxLength: 4 * s }, { hertz: 2, dampingRatio: 0.3 }, { minLength: s, maxLength: 4 * s }];

  function tumbling(seed, s, options) {
    const random = seededRandom(seed);
    const any = (reach) => between(random, -reach, reach);
    const world = scree.createWorld(options);
    const ids = everyShape.map(([, shape], i) =>
      world.add({ shape: scaled(shape, s), x: 3 * i * s, vx: any(2) * s, vy: any(2) * s, spin: any(2) }),
    );
    const anchor = () => ({ x: any(0.3) * s, y: any(0.3) * s });
    for (let i = 1; i < ids.length; i++)
      world.addLink({ a: ids[i], b: ids[i - 1], anchorA: anchor(), anchorB: anchor(), ...kinds(s)[(i + seed) % 4] });
    return { world, ids };
  }

  test.each([1, 2, 3, 4])('keep momentum and angular momentum (seed %i)', (seed) => {
    const { world, ids } = tumbling(seed, 1);
    const sum = (term) => ids.reduce((total, id) => total + term(world.get(id)), 0);
    const momenta = () => [
      sum((b) => b.mass * b.vx),
      sum((b) => b.mass * b.vy),
      sum((b) => b.inertia * b.spin + b.mass * (b.centerX * b.vy - b.centerY * b.vx)) / 100,
    ];
    const before = momenta();
    run(world, 180);
    momenta().forEach((value, i) => expectNear(value, before[i], 0.005));
  });

  test.each([64, 1 / 64])('give the same motion at a scale of %f', (scale) => {
    const [plain, other] = [1, scale].map((s) => {
      const { world, ids } = tumbling(5, s, { gravity: { x: 0, y: -10 * s } });
      world.addLink({ a: ids[0], b: origin, length: 0 });
      run(world, 120);
      return world.positions.map((value) => value / s);
    });
    plain.forEach((value, i) => expectNear(other[i], value, 0.01));
  });

  test.each(broadPhases)('keep their bodies from colliding unless asked (%s)', (broadPhase) => {
    for (const [shape, type] of [circle(0.5), box(1, 1)].flatMap((s) => ['dynamic', 'static'].map((t) => [s, t]))) {
      const world = scree.createWorld({ broadPhase });
      const [a, b] = [world.add({ shape, type }), world.add({ shape, x: 0.6 })];
      const links = times(2, () => world.addLink({ a, b, maxLength: 5 }));
      world.removeLink(links[0]);
      run(world, 60);
      expect(world.contacts()).toEqual([]);
      expectNear(world.get(b).x, 0.6, 1e-6);
      world.setLink(links[1], { collide: true });
      run(world, 120);
      expectNear(apart(world.get(a), world.get(b)), 1, 0.02);
    }
  });
});
