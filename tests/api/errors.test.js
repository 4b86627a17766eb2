// Bad calls: a ScreeError that says what is wrong, and no change.
import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { load } from 'scree2d';
import { describe, expect, test } from 'vitest';
import { addBall, circle, down, dt, expectError, floor, run, scree } from './support.js';

function smallPile() {
  const world = scree.createWorld({ gravity: down, bounds: floor });
  const [id] = world.addCircles({ x: [0, 0.3, -0.2], y: [0.5, 1.5, 2.5], radius: 0.5 });
  run(world, 10);
  return [world, id];
}

function expectUnharmed(world) {
  const [twin] = smallPile();
  for (const each of [world, twin]) run(each, 60);
  expect([world.count, world.positions, world.angles]).toEqual([twin.count, twin.positions, twin.angles]);
}

test.each([
  [1e23, 'limit'],
  [-1e39, 'limit'],
  [Infinity, 'invalid-argument'],
  [NaN, 'invalid-argument'],
])('a coordinate of %d is refused by every setter', (bad, code) => {
  const [world, id] = smallPile();
  const refused = (call, name) =>
    expectError(call, code, new RegExp(`^${name} must be .*, but is ${String(bad).replace('+', '.')}$`));
  refused(() => addBall(world, 1, { x: bad }), 'x');
  refused(() => world.set(id, { vx: 5, y: bad }), 'y');
  refused(() => world.set(id, { vy: bad }), 'vy');
  refused(() => world.addCircles({ x: [9, 12], y: [0, bad], radius: 1 }), 'y\\[1\\]');
  refused(() => world.setPositions([5, 5, 6, 6, bad, 7]), 'xy\\[4\\]');
  refused(() => world.setVelocities(new Float64Array([5, 5, 6, 6, 7, bad])), 'xy\\[5\\]');
  refused(() => world.applyForce(id, 1, 1, { x: bad, y: 0 }), 'at.x');
  refused(() => world.applyImpulse(id, 1, 1, { x: 0, y: bad }), 'at.y');
  refused(() => world.configure({ substeps: 1, gravity: { x: bad, y: 0 } }), 'gravity.x');
  refused(() => world.configure({ bounds: { ...floor, minY: bad } }), 'bounds.minY');
  expectUnharmed(world);
});

test('other bad calls say what is allowed', () => {
  const [world, id] = smallPile();
  const invalid = (call, message) => expectError(call, 'invalid-argument', message);
  invalid(() => world.add(), /def must be an object/);
  invalid(() => world.add({ x: 1 }), /shape must be a shape, such as/);
  invalid(() => world.add({ shape: [] }), /empty/);
  invalid(() => world.add({ shape: { type: 'blob' } }), /shape.type must be 'circle' or .*, but is "blob"/);
  invalid(() => world.add({ shape: { type: 'circle', r: 1 } }), /shape has no option "r"; it takes .*radius/);
  invalid(() => addBall(world, 0), /shape.radius must be a finite number above 0, but is 0/);
  invalid(() => addBall(world, 1, { restitutoin: 1 }), /no option "restitutoin"; it takes .*restitution/);
  invalid(() => world.set(id, { x: '1' }), /x must be a number, but is "1"/);
  invalid(() => world.set(id, { x: null }), /but is null/);
  invalid(() => world.set(id, { type: 'fixed' }), /'dynamic' or 'kinematic' or 'static'/);
  invalid(() => world.set(id, { fixedRotation: 1 }), /true or false/);
  for (const key of [
    'mass',
    'density',
    'friction',
    'restitution',
    'rollingResistance',
    'damping',
    'spinDamping',
    'tag',
  ]) {
    invalid(() => world.set(id, { [key]: -1 }), new RegExp(`^${key} must be .*, but is -1`));
  }
  for (const tag of [0.5, 2 ** 31]) invalid(() => world.set(id, { tag }), /whole number/);
  for (const bad of [undefined, '1', 1.5, -1, NaN]) invalid(() => world.has(bad), /^id must be/);
  invalid(() => world.idAt(-1), /^index must be/);
  invalid(() => world.addCircles({ x: [1, 2], y: [1], radius: 1 }), /y.length must be 2/);
  invalid(() => world.addCircles({ x: [1], y: [1], radius: [1, 2] }), /radius.length must be 1/);
  invalid(() => world.addCircles({ x: [1, '2'], y: [1, 2], radius: 1 }), /x\[1\] .* but is "2"/);
  invalid(() => world.addCircles({ x: [1], y: [1] }), /radius must be a number or an array/);
  invalid(() => world.addCircles({ x: [1], y: [1], radius: 1 }, { spin: 1 }), /no option "spin"/);
  invalid(() => world.setPositions([1, 2]), /at least 6/);
  invalid(() => world.applyForces([1, 1, 1, 1, 1, NaN]), /xy\[5\]/);
  invalid(() => world.applyForce(id, 1), /fy must be a number/);
  invalid(() => world.applyTorque(id, NaN), /^torque/);
  invalid(() => world.interpolate(1.5), /alpha must be from 0 to 1/);
  invalid(() => world.advance(dt, { befor() {} }), /no option "befor"/);
  invalid(() => world.configure({ capacity: 10 }), /no option "capacity"/);
  invalid(() => world.configure({ gravity: [0, -10] }), /an object with x and y/);
  invalid(() => world.configure({ bounds: { minX: 1, minY: 0, maxX: 1, maxY: 1 } }), /greater than bounds.minX/);
  for (const substeps of [0, 1.5]) invalid(() => world.configure({ substeps }), /whole number from 1 to 64/);
  invalid(() => world.configure({ fixedStep: 0 }), /^fixedStep/);
  invalid(() => scree.createWorld({ capacity: -1 }), /^capacity/);
  expectUnharmed(world);
});

test('limits are refused at once, and what is just inside them works', () => {
  const world = scree.createWorld({ substeps: 64 });
  addBall(world, 1e9, { x: -1e9 });
  expectError(() => addBall(world, 1.01e9), 'limit', /1e9/);
  expectError(() => addBall(world, 1, { density: 1e30 }), 'limit', /mass/);
  expectError(() => world.configure({ substeps: 65 }), 'limit', /64/);
  expectError(() => scree.createWorld({ capacity: 4_194_305 }), 'limit', /4194304/);
  for (const count of [4_194_304, 4_194_305]) {
    const zeros = new Float32Array(count);
    expectError(() => world.addCircles({ x: zeros, y: zeros, radius: 1 }), 'limit', /4194304/);
  }
  world.step(dt);
  expect(world.count).toBe(1);
});

test('a negative zero in an option does not change the hash of a restored world', () => {
  for (const key of ['friction', 'restitution', 'rollingResistance', 'damping', 'spinDamping', 'gravityScale']) {
    const world = scree.createWorld();
    for (const zero of [0, -0]) addBall(world, 1, { [key]: zero });
    const hash = world.hash();
    world.restore(world.snapshot());
    expect(world.hash(), key).toBe(hash);
  }
});

test('an angle that rounds to a negative zero has the same future in a restored world', () => {
  const [world, twin] = [scree.createWorld(), scree.createWorld()];
  addBall(world, 0.001);
  world.add({ shape: { type: 'box', width: 1e-7, height: 2.84 }, angle: -1e-50 });
  twin.restore(world.snapshot());
  for (const each of [world, twin]) each.step(1e6);
  expect(twin.hash()).toBe(world.hash());
});

test('a getter that uses the world in the middle of a call does no harm', () => {
  const world = scree.createWorld();
  const meddling = (action) => ({
    shape: circle(1),
    x: 1,
    get y() {
      action();
      return 2;
    },
  });
  expect(world.get(world.add(meddling(() => addBall(world, 9, { x: 50 }))))).toMatchObject({ x: 1, y: 2 });
  expectError(() => world.add(meddling(() => world.dispose())), 'disposed');
});

describe('load and dispose', () => {
  test('what has been disposed of says so, and disposing twice is harmless', async () => {
    const own = await load();
    const [first, second] = [own.createWorld(), own.createWorld()];
    expect(own.threads).toBe(1);
    for (const each of [first, first, own, own, second]) each.dispose();
    for (const call of [() => first.step(dt), () => first.positions, () => second.count, () => own.createWorld()]) {
      expectError(call, 'disposed');
    }
  });

  test('the wasm option takes a path, a URL, bytes or a module', async () => {
    const path = 'dist/scree2d.wasm';
    const bytes = await readFile(path);
    for (const wasm of [path, pathToFileURL(path), pathToFileURL(path).href, bytes, await WebAssembly.compile(bytes)]) {
      expect((await load({ wasm })).createWorld().count).toBe(0);
    }
  });

  test.each([
    [{ thread: 1 }, 'invalid-argument'],
    [{ wasm: 'no-such-file.wasm' }, 'invalid-argument'],
    [{ wasm: 5 }, 'invalid-argument'],
    [{ wasm: new Uint8Array(9) }, 'invalid-argument'],
    [{ wasm: new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]) }, 'invalid-argument'],
  ])('load(%j) is refused', async (options, code) => {
    await expect(load(options)).rejects.toMatchObject({ name: 'ScreeError', code });
  });
});
