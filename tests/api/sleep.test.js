// What sleeps, what wakes it, and that nobody can tell.
import { describe, expect, test } from 'vitest';
import { between, seededRandom } from '../../web/scenes/random.js';
import { box, everyShape, times } from './figures.js';
import { addBall, broadPhases, circle, down, dt, expectNear, floor, run, scree } from './support.js';

const addBox = (world, def) => world.add({ shape: box(1, 1), ...def });
const sleepers = (world, ids) => ids.filter((id) => world.get(id).asleep);

/** Two stacks of three, each on its own platform. */
function stacks(options, type = 'static') {
  const world = scree.createWorld({ gravity: down, ...options });
  const [platform] = [0, 20].map((x) => world.add({ type, shape: box(6, 1), x, y: -0.5 }));
  const [pile, other] = [0, 20].map((x) => times(3, (i) => addBox(world, { x, y: 0.5 + i, events: true })));
  run(world, 180);
  return { world, platform, pile, other, top: pile[2] };
}

function changed(view, world, id, by) {
  const copy = view.slice();
  copy[2 * world.indexOf(id)] += by;
  return copy;
}

describe('falling asleep', () => {
  test.each(everyShape)('a %s at rest sleeps', (_, shape) => {
    const world = scree.createWorld({ gravity: down, bounds: floor });
    const id = world.add({ shape, y: 1, spinDamping: 1 });
    run(world, 600);
    expect(world.get(id)).toMatchObject({ asleep: true, vx: 0, vy: 0, spin: 0 });
  });

  test.each(broadPhases)('a heap sleeps (%s)', (broadPhase) => {
    const random = seededRandom(1);
    const world = scree.createWorld({ broadPhase, gravity: down, bounds: { ...floor, minX: 0, maxX: 9 } });
    times(80, (i) => {
      const shape = i % 2 ? box(0.8, 0.6) : circle(between(random, 0.3, 0.45));
      world.add({ shape, x: 0.8 + (i % 8) + between(random, 0, 0.1), y: 0.5 + (i >> 3), friction: 0.6 });
    });
    run(world, 1);
    expect(world.stats().awake).toBe(80);
    run(world, 900);
    expect(world.stats().awake).toBe(0);
  });

  test('a hanging chain sleeps, and wakes as one', () => {
    const world = scree.createWorld({ gravity: down });
    const beads = times(8, (i) => addBall(world, 0.2, { y: -1 - i }));
    beads.forEach((a, i) => world.addLink({ a, b: beads[i - 1] ?? { x: 0, y: 0 } }));
    run(world, 180);
    expect(sleepers(world, beads)).toEqual(beads);
    world.applyImpulse(beads[7], 0.01, 0);
    expect(sleepers(world, beads)).toEqual([]);
  });

  test('a still body sleeps, but no drifter does, alone, touching or linked', () => {
    const world = scree.createWorld();
    const still = addBall(world, 1, { y: -10 });
    const drifters = [0, 2, 10, 13].map((y) => addBall(world, 1, { y, vx: 1e-4 }));
    world.addLink({ a: drifters[2], b: drifters[3] });
    drifters.push(addBox(world, { y: 20, spin: 1e-4 }), addBall(world, 1, { x: 1e4, vx: 1e-4 }));
    run(world, 600);
    expect(sleepers(world, [still, ...drifters])).toEqual([still]);
    expect(world.stats().awake).toBe(6);
    expectNear(world.get(drifters[0]).x, 1e-3, 1e-5);
  });

  test('a body that is pushed gently, or rides a slow platform, keeps going', () => {
    const world = scree.createWorld({ gravity: down });
    world.add({ type: 'kinematic', shape: box(6, 1), y: -0.5, vx: 0.005 });
    world.add({ type: 'static', shape: box(6, 1), x: 20, y: -0.5 });
    const [rider, pushed] = [addBox(world, { y: 0.5 }), addBox(world, { x: 20, y: 0.5, friction: 0 })];
    run(world, 600, () => world.applyForce(pushed, 0.01, 0));
    expectNear(world.get(rider).x, 0.05, 0.005);
    expectNear(world.get(pushed).x, 20.5, 0.02);
  });

  test.each([0.2, 0.5, 20])('a ball of radius %f on a slight slope rolls away', (radius) => {
    const world = scree.createWorld({ gravity: { x: 0.05, y: -10 }, bounds: floor });
    const id = addBall(world, radius, { y: radius, friction: 1 });
    run(world, 600);
    expectNear(world.get(id).vx, (2 / 3) * 0.5, 0.01);
  });
});

describe('waking', () => {
  const losses = [
    ['removed', (world, id) => world.remove(id)],
    ['moved away', (world, id) => world.set(id, { x: -50 })],
    ['shrunk', (world, id) => world.set(id, { shape: box(1, 1, { x: 2 }) })],
    ['made a trigger', (world, id) => world.set(id, { sensor: true })],
    ['made terrain', (world, id) => world.set(id, { type: 'static', elevation: 1 })],
    ['made dynamic', (world, id) => world.set(id, { type: 'dynamic' })],
    ['put on an ignored layer', (world, id) => world.set(id, { layer: 1 })],
    ['sent downwards', (world, id) => world.set(id, { type: 'kinematic', vy: -20 })],
  ];
  test.each(losses)('a stack falls at once when its platform is %s, and another sleeps on', (_, lose) => {
    broadPhases.forEach((broadPhase, i) => {
      const { world, platform, pile, other } = stacks({ broadPhase }, i % 2 ? 'kinematic' : 'static');
      world.setRule(0, 1, 'ignore');
      run(world, 120);
      expect(sleepers(world, pile)).toEqual(pile);
      lose(world, platform);
      run(world, 60, () => expect(sleepers(world, other)).toEqual(other));
      for (const id of pile) expectNear(world.get(id).vy, -10, 0.1);
    });
  });

  test.each([
    ['a force', ({ world, top }) => world.applyForce(top, 1, 0)],
    ['a torque', ({ world, top }) => world.applyTorque(top, 1)],
    ['an impulse', ({ world, top }) => world.applyImpulse(top, 1, 0)],
    ['a velocity', ({ world, top }) => world.set(top, { vx: 1 })],
    ['a mass', ({ world, top }) => world.set(top, { mass: 9 })],
    ['a shape', ({ world, top }) => world.set(top, { shape: circle(0.2) })],
    ['a gravity scale', ({ world, top }) => world.set(top, { gravityScale: -1 })],
    ["the platform's friction", ({ world, platform }) => world.set(platform, { friction: 0 })],
    ['setPositions', ({ world, top }) => world.setPositions(changed(world.positions, world, top, 0.1))],
    ['setVelocities', ({ world, top }) => world.setVelocities(changed(world.velocities, world, top, 1))],
    ['applyForces', ({ world, top }) => world.applyForces(changed(world.velocities, world, top, 1))],
    ['a new link', ({ world, top }) => world.addLink({ a: top, b: { x: 0, y: 9 }, length: 5 })],
    ['a falling ball', ({ world }) => addBall(world, 0.2, { y: 3.22, vy: -3 })],
    ['a kinematic body', ({ world }) => addBox(world, { type: 'kinematic', x: -1.01, y: 2.5, vx: 2 })],
    ['a still kinematic body put into it', ({ world }) => addBox(world, { type: 'kinematic', x: -0.8, y: 2.5 })],
    ['a static body put into it', ({ world }) => addBox(world, { type: 'static', x: -0.8, y: 2.5 })],
  ])('%s wakes a whole stack, and no other', (_, disturb) => {
    const scene = stacks();
    expect(scene.world.stats().awake).toBe(0);
    disturb(scene);
    run(scene.world, 1);
    expect(sleepers(scene.world, [...scene.pile, ...scene.other])).toEqual(scene.other);
  });

  test.each([
    ['gravity', (world) => world.configure({ gravity: { x: 0, y: 10 } })],
    ['bounds', (world) => world.configure({ bounds: { ...floor, minY: 0.2 } })],
    ['a rule', (world) => world.setRule(0, 0, 'ignore')],
    ['sleep: false', (world) => world.configure({ sleep: false })],
  ])('%s wakes all', (_, change) => {
    const { world } = stacks();
    change(world);
    run(world, 1);
    expect(world.stats().awake).toBe(6);
  });

  test.each([
    ['the link is removed', ({ world, link }) => world.removeLink(link), -10],
    ['the link is let out', ({ world, link }) => world.setLink(link, { maxLength: 50 }), -10],
    ['the hook is removed', ({ world, hook }) => world.remove(hook), -10],
    ['the hook is lowered', ({ world, hook }) => world.set(hook, { y: -10 }), -10],
    ['the hook is lowered in bulk', ({ world }) => world.setPositions([0, -10, ...world.positions.slice(2)]), -10],
    ['the hook rises', ({ world, hook }) => world.set(hook, { vy: 1 }), 1],
    ['the hook rises in bulk', ({ world }) => world.setVelocities([0, 1, 0, 0]), 1],
  ])('a hanging body follows when %s', (_, change, vy) => {
    const world = scree.createWorld({ gravity: down });
    const [hook, a] = [addBall(world, 0.2, { type: 'kinematic' }), addBall(world, 0.2, { y: -8 })];
    const link = world.addLink({ a, b: hook, maxLength: 8 });
    run(world, 120);
    expect(world.get(a).asleep).toBe(true);
    change({ world, link, hook });
    run(world, 60);
    expectNear(world.get(a).vy, vy, 0.1);
  });

  test.each([
    ['the cliff is removed', (world, cliff) => world.remove(cliff)],
    ['the cliff is lowered', (world, cliff) => world.set(cliff, { elevation: 0.5 })],
    ['the ground is raised', (world) => world.configure({ groundElevation: 5 })],
  ])('a walker at rest against a cliff goes on when %s', (_, change) => {
    const world = scree.createWorld({ gravity: down });
    const cliff = world.add({ type: 'static', shape: box(9, 2), y: -1, elevation: 5 });
    const id = addBall(world, 0.3, { y: 0.1, maxStep: 1 });
    run(world, 120);
    change(world, cliff);
    run(world, 60);
    expectNear(world.get(id).vy, -10, 0.1);
  });

  test.each([
    ['setPositions as they are', ({ world }) => world.setPositions(world.positions)],
    ['setVelocities as they are', ({ world }) => world.setVelocities(world.velocities)],
    ['applyForces of zero', ({ world }) => world.applyForces(new Float32Array(16))],
    ['a zero force', ({ world, top }) => world.applyForce(top, 0, 0)],
    ['a zero impulse', ({ world, top }) => world.applyImpulse(top, 0, 0)],
    ['the same gravity', ({ world }) => world.configure({ gravity: down })],
    ['the same rule', ({ world }) => world.setRule(0, 0, 'block')],
    ['a passing trigger', ({ world }) => addBall(world, 1, { sensor: true, x: -1, y: 2, vx: 3 })],
    ['a static trigger', ({ world }) => addBall(world, 1, { sensor: true, type: 'static', y: 2 })],
    ['a near miss', ({ world }) => addBall(world, 0.1, { x: 0.7, y: 3, vy: -3 })],
    ['queries', ({ world, top }) => [world.queryCircle(0, 1, 5), world.raycast(-5, 1, 5, 1), world.contacts(top)]],
  ])('nothing is woken by %s', (_, act) => {
    const scene = stacks();
    act(scene);
    run(scene.world, 10, () => expect(sleepers(scene.world, scene.pile)).toEqual(scene.pile));
  });
});

describe('nobody can tell', () => {
  test.each([
    ['boxes', box(1, 1)],
    ['balls', circle(0.5)],
  ])('a tall stack of %s neither sags nor jumps on waking', (_, shape) => {
    const world = scree.createWorld({ gravity: down, bounds: floor });
    const ids = times(10, (i) => world.add({ shape, y: 0.5 + i }));
    run(world, 400);
    expect(world.stats().awake).toBe(0);
    const { y } = world.get(ids[9]);
    world.configure({ sleep: false });
    run(world, 60, () => expectNear(world.get(ids[9]).y, y, 0.005));
  });

  test.each([3, 30])('a blow at %i runs through a sleeping row as through a waking one', (vx) => {
    const [asleep, awake] = [true, false].map((sleep) => {
      const world = scree.createWorld({ sleep });
      times(5, (i) => addBall(world, 0.5, { x: 1.1 * i, restitution: 1 }));
      run(world, 90);
      addBall(world, 0.5, { x: -2, vx, restitution: 1 });
      run(world, 60);
      return world.positions;
    });
    awake.forEach((value, i) => expectNear(asleep[i], value, 0.02));
  });

  test.each(broadPhases)('events and contacts are the same with and without sleep (%s)', (broadPhase) => {
    const [asleep, awake] = [true, false].map((sleep) => {
      const world = scree.createWorld({ gravity: down, bounds: floor, broadPhase, sleep });
      world.setRule(0, 1, 'overlap');
      const pile = times(3, (i) => addBox(world, { y: 0.5 + i, events: true }));
      const [ball, quiet] = [4, 8].map((x) => addBall(world, 0.5, { x, y: 0.5, events: x === 4 }));
      const zone = addBall(world, 1, { type: 'static', sensor: true, x: 4, y: 1 });
      addBall(world, 0.5, { x: 8.3, y: 0.5, layer: 1 });
      addBall(world, 0.4, { sensor: true, gravityScale: 0, x: 4, y: 1.2 });
      const script = {
        100: () => addBall(world, 0.3, { type: 'kinematic', sensor: true, x: -2.02, y: 0.5, vx: 6 }),
        200: () => world.set(zone, { x: 0 }),
        260: () => world.set(quiet, { events: true }),
        320: () => world.applyForce(pile[2], 0, -0.1),
        400: () => world.remove(pile[2]),
        480: () => world.remove(zone),
        540: () => world.set(quiet, { events: false }),
        600: () => world.remove(ball),
        660: () => world.setRule(0, 1, 'ignore'),
      };
      const log = [];
      let sleptFor = 0;
      for (let step = 0; step < 720; step++) {
        script[step]?.();
        world.step(dt);
        sleptFor += +world.get(pile[0]).asleep;
        const name = ({ type, a, b, sensor, removed }) => [step, type, a, b, sensor, removed].join();
        log.push(...world.events().map(name), ...(step % 20 === 0 ? world.contacts().map(name) : []));
      }
      expect(sleptFor > 300).toBe(sleep);
      return log;
    });
    expect(asleep).toEqual(awake);
  });

  test('the contacts of a sleeping stack carry its weight', () => {
    const { world, pile } = stacks();
    const impulses = world.contacts(pile[0]).map(({ impulse }) => impulse / dt);
    expect(impulses).toEqual([expect.closeTo(30, 0), expect.closeTo(20, 0)]);
  });
});
