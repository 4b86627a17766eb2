import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { energyKept, measureQuality } from '../../web/bench/quality.js';
import { AllPairsSimulation } from '../../web/js-engines/all-pairs.js';
import { ClassicSimulation } from '../../web/js-engines/classic.js';
import { TypedSimulation } from '../../web/js-engines/typed.js';
import { makeScene, sceneNames } from '../../web/scenes/index.js';
import { dt, expectNear, overlaps, run } from '../api/support.js';

function pairsOf(simulation) {
  const flat = simulation.pairs();
  const pairs = flat.flatMap((a, i) => (i % 2 ? [] : [[Math.min(a, flat[i + 1]), Math.max(a, flat[i + 1])]]));
  return pairs.sort((p, q) => p[0] - q[0] || p[1] - q[1]);
}

function sceneOf(bodies) {
  const column = (key) => Float32Array.from(bodies, (body) => body[key] ?? 0);
  const columns = Object.fromEntries(['x', 'y', 'radius', 'vx', 'vy'].map((key) => [key, column(key)]));
  return { ...columns, count: bodies.length, bounds: { minX: -50, minY: -30, maxX: 50, maxY: 30 } };
}

describe.each([
  ['js-classic', ClassicSimulation],
  ['js-typed', TypedSimulation],
  ['js-brute', AllPairsSimulation],
])('%s', (_, Simulation) => {
  test('finds the pairs of brute force for any places and sizes', () => {
    const eighths = (min, max) => fc.integer({ min: 8 * min, max: 8 * max }).map((n) => n / 8);
    const radius = fc.integer({ min: -6, max: 9 }).map((n) => 2 ** (n / 2));
    const bodies = fc.array(fc.record({ x: eighths(-55, 55), y: eighths(-35, 35), radius }), {
      minLength: 1,
      maxLength: 200,
      size: 'max',
    });
    const property = fc.property(bodies, (given) => {
      const scene = sceneOf(given);
      const simulation = new Simulation(scene);
      const expected = overlaps(simulation.positions, scene.radius);
      simulation.step(dt);
      expect(pairsOf(simulation)).toEqual(expected);
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });

  test.each(['gas', 'sizes'])('runs %s: the pairs of brute force, its energy kept, none escaped', (name) => {
    const scene = makeScene(name, 1000);
    const simulation = new Simulation(scene);
    run(simulation, 200);
    const expected = overlaps(simulation.positions, scene.radius);
    simulation.step(dt);
    expect(expected.length).toBeGreaterThan(0);
    expect(pairsOf(simulation)).toEqual(expected);
    expectNear(energyKept(scene, simulation), 1, 1e-3);
    expect(measureQuality(scene, simulation).escaped).toBe(0);
  });

  test('masses 1 and 3 that meet at +2 and -1 leave at -2.5 and +0.5', () => {
    const simulation = new Simulation(
      sceneOf([
        { x: -3, radius: 1 },
        { x: 3, radius: Math.sqrt(3) },
      ]),
    );
    simulation.setVelocities(Float32Array.of(2, 0, -1, 0));
    run(simulation, 120);
    [-2.5, 0, 0.5, 0].forEach((speed, i) => expectNear(simulation.velocities[i], speed, 1e-4));
  });
});

test.each(sceneNames)('the scene %s is seeded, shuffled, and starts without overlap inside its walls', (name) => {
  const scene = makeScene(name, 1500);
  const positions = Float32Array.from({ length: 3000 }, (_, i) => (i % 2 ? scene.y : scene.x)[i >> 1]);
  expect(makeScene(name, 1500)).toEqual(scene);
  expect(makeScene(name, 1500, 2).x).not.toEqual(scene.x);
  expect(overlaps(positions, scene.radius)).toEqual([]);
  const { maxX, maxY } = scene.bounds;
  expect(
    scene.radius.every((r, i) => Math.min(scene.x[i], scene.y[i], maxX - scene.x[i], maxY - scene.y[i]) >= r - 1e-4),
  ).toBe(true);
  const rising = scene.y.filter((y, i) => y > scene.y[Math.max(i - 100, 0)]).length;
  expect(rising).toBeLessThan(1000);
});
