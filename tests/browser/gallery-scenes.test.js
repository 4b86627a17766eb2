// What the gallery's scenes do over many steps. They need no page for that, and run faster without one.
import { afterAll, expect, test } from 'vitest';
import { load } from '../../dist/index.js';
import { MouseJoint } from '../../web/gallery/mouse-joint.ts';
import { FlowField } from '../../web/gallery/scenes/horde/flow-field.ts';

const scree = await load();
afterAll(() => scree.dispose());

async function start(name) {
  const world = scree.createWorld();
  const input = { pointer: undefined, pressed: false, keys: { x: 0, y: 0 }, presses: 0 };
  const hooks = (await import(`../../web/gallery/scenes/${name}.ts`))[name](world, input);
  function run(steps) {
    for (let step = 0; step < steps; step++) {
      hooks.before?.(1 / 60);
      world.step(1 / 60);
      hooks.after?.();
    }
  }
  return { world, input, hooks, run };
}

const bodiesOf = (world) => world.queryBox(-Infinity, -Infinity, Infinity, Infinity).map((id) => world.get(id));

function longestLink({ linkLines: xy }) {
  const lengthOf = (_, i) => Math.hypot(xy[4 * i + 2] - xy[4 * i], xy[4 * i + 3] - xy[4 * i + 1]);
  return Math.max(...Array.from({ length: xy.length / 4 }, lengthOf));
}

test('the rope keeps its length while its weight scatters the stack', async () => {
  const { world, run } = await start('rope');
  let longest = 0;
  for (let step = 0; step < 300; step++) {
    run(1);
    longest = Math.max(longest, longestLink(world));
  }
  expect(longest).toBeLessThan(0.55);
  expect(bodiesOf(world).filter(({ shape, x }) => shape[0].type === 'box' && x > 8).length).toBeGreaterThan(5);
});

test('the cloth holds in the breeze, tears when pulled, and is cut by a stroke', async () => {
  const { world, input, hooks, run } = await start('cloth');
  run(300);
  expect(hooks.caption()).toBe('0 cut · 0 torn');
  const links = world.linkIds().length;
  const mouseJoint = MouseJoint.attach(world, { x: 16, y: -8 }, 1);
  mouseJoint.setTarget({ x: 20, y: -16 });
  run(60);
  mouseJoint.release();
  Object.assign(input, { pressed: true, pointer: { x: -4, y: -3.2 } });
  run(1);
  input.pointer = { x: 5, y: -3.2 };
  run(1);
  const [cut, torn] = hooks.caption().match(/\d+/g).map(Number);
  expect([cut > 5, torn > 0, world.linkIds().length]).toEqual([true, true, links - cut - torn]);
});

test('the bridge sags under its load, holds it, and sleeps', async () => {
  const { world, run } = await start('bridge');
  run(3000);
  const lowest = Math.min(...bodiesOf(world).map(({ type, y }) => (type === 'dynamic' ? y : 0)));
  expect([lowest < -1, lowest > -3, longestLink(world) < 0.02, world.stats().awake]).toEqual([true, true, true, 0]);
});

test('a soft ball is squashed by its fall, and gets its shape back', async () => {
  const { world, run } = await start('softball');
  const spokes = () => {
    const [hub, ...rim] = bodiesOf(world).slice(1, 30);
    return Math.min(...rim.map(({ x, y }) => Math.hypot(x - hub.x, y - hub.y)));
  };
  expect(Math.min(...Array.from({ length: 150 }, () => (run(1), spokes())))).toBeLessThan(1.6);
  run(600);
  expect(spokes()).toBeGreaterThan(1.8);
});

test('the sand stands in a heap of more than 20° under its spout', async () => {
  const { world, input, run } = await start('sand');
  input.pointer = { x: 20, y: 0 };
  run(480);
  for (let step = 0; step < 180; step++) world.step(1 / 60);
  const grains = bodiesOf(world).filter(({ type, y }) => type === 'dynamic' && y > 0);
  const sum = (of) => grains.reduce((total, grain) => total + of(grain), 0);
  // A triangle's centroid is at a third of its height, and its area is its height squared over its slope.
  const height = (3 * sum(({ y }) => y)) / grains.length;
  const area = sum(({ shape }) => Math.PI * shape[0].radius ** 2) / 0.8;
  expect(height ** 2 / area).toBeGreaterThan(Math.tan((20 * Math.PI) / 180));
  expect(grains.length).toBeGreaterThan(0.95 * 800);
  expect(Math.abs(sum(({ x }) => x) / grains.length - 20)).toBeLessThan(20);
});

test('no bullet passes the line, and each dug tile is gone from the world', async () => {
  const { world, hooks, run } = await start('bullets');
  run(600);
  const bodies = bodiesOf(world);
  const gone = bodies[1].shape[0].cells.filter((cell) => cell === 0).length;
  expect(gone).toBeGreaterThan(50);
  expect(bodies.filter(({ type, x }) => type === 'dynamic' && x < 0 && x > -9).length).toBeGreaterThan(20);
  expect(hooks.caption()).toBe(`0 through the line · ${gone} tiles dug`);
});

test.each([
  ['a wall', {}],
  ['a cliff', { elevation: 2 }],
])('the flow field leads a walker out of a pocket in %s', (_name, options) => {
  const world = scree.createWorld();
  const points = [10, 8, 22, 8, 22, 22, 10, 22, 10, 19, 19, 19, 19, 11, 10, 11];
  world.add({ type: 'static', shape: { type: 'polygon', points }, ...options });
  const field = new FlowField(world, 30, 1);
  const goal = { x: 26, y: 15 };
  field.setGoal(goal);
  const walker = world.add({ shape: { type: 'circle', radius: 0.4 }, x: 17, y: 15, maxStep: 1, friction: 0 });
  for (let step = 0; step < 900; step++) {
    const { x, y } = world.get(walker);
    const to = field.waypoint(x, y) ?? goal;
    world.set(walker, { vx: 4 * (to.x - x), vy: 4 * (to.y - y) });
    world.step(1 / 60);
  }
  expect(world.get(walker)).toMatchObject({ x: expect.closeTo(26, 1), y: expect.closeTo(15, 1) });
});

test('the horde game is steered, scores, is lost, and starts again on a press', async () => {
  const { world, input, hooks, run } = await start('horde');
  const enemies = () => world.tags.reduce((count, tag) => count + Number(tag === 1), 0);
  expect(enemies()).toBeGreaterThan(3900);
  const home = world.get(hooks.player);
  input.keys = { x: 0, y: 1 };
  run(10);
  Object.assign(input, { keys: { x: 0, y: 0 }, pressed: true, pointer: { x: home.x - 1, y: home.y } });
  expect(world.get(hooks.player).y - home.y).toBeCloseTo(1.5, 1);
  run(110);
  expect(world.get(hooks.player)).toMatchObject({ x: expect.closeTo(home.x - 1, 1), y: expect.closeTo(home.y, 1) });
  input.pressed = false;
  expect(hooks.caption()).toMatch(/^Score [1-9]\d* · Health 100$/);
  // Thrown among them, because waiting for them to arrive takes half a minute.
  for (let step = 0; step < 600 && hooks.caption().startsWith('Score'); step++) {
    const me = world.get(hooks.player);
    const { x, y } = world.get(world.nearest(me.x, me.y, 1, { layers: [1] })[0]);
    world.set(hooks.player, { x: x + 0.9, y });
    run(1);
  }
  run(50);
  expect(hooks.caption()).toMatch(/^Overrun at [1-9]/);
  input.presses++;
  run(1);
  expect([hooks.caption(), enemies() > 3900]).toEqual(['Score 0 · Health 100', true]);
});
