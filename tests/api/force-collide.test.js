// Our force beside d3-force's own.
import * as d3 from 'd3-force';
import { load } from 'scree2d';
import { describe, expect, test, vi } from 'vitest';
import { seededRandom } from '../../web/scenes/random.js';
import { times } from './figures.js';
import { totalOverlap } from './items.js';
import { expectError, expectNear, scree } from './support.js';

const radiusOf = (node) => node.r;
const simulate = (nodes, force) => d3.forceSimulation(nodes).stop().force('collide', force);
const overlapOf = (nodes) =>
  totalOverlap({ x: nodes.map(({ x }) => x), y: nodes.map(({ y }) => y), radius: nodes.map(radiusOf) });

/** Twos that are far from each other, so that the order of the pairs does not matter. */
function couples(offset = 0) {
  const random = seededRandom(1);
  return times(40, (i) => ({
    x: offset + 100 * (i >> 1) + 3 * random(),
    y: 3 * random(),
    vx: random() - 0.5,
    vy: random() - 0.5,
    r: 0.5 + 2 * random(),
  }));
}

/** `play` gets d3 and then scree2d, and returns nodes. */
function expectSameNodes(play, tolerance = 1e-9) {
  const [theirs, ours] = [play(d3), play(scree)];
  expect(ours.map(Object.keys)).toEqual(theirs.map(Object.keys));
  for (const key of ['x', 'y', 'vx', 'vy']) ours.forEach((node, i) => expectNear(node[key], theirs[i][key], tolerance));
}

describe("it moves nodes as d3's does", () => {
  test.each([
    ['with the defaults', (forceCollide) => forceCollide()],
    ['with a null radius', (forceCollide) => forceCollide(null)],
    ['with one radius, even as a string', (forceCollide) => forceCollide('2.5')],
    ['weighted by radius', (forceCollide) => forceCollide(radiusOf)],
    ['with a strength and iterations', (forceCollide) => forceCollide().radius(radiusOf).strength(0.3).iterations(3)],
    ['with no iterations', (forceCollide) => forceCollide(3).iterations(0)],
    ['with radii of 0', (forceCollide) => forceCollide((node, i) => (i % 3 ? 3 : 0))],
    ['with missing radii', (forceCollide) => forceCollide((node, i) => [undefined, null, NaN, '3', 3, 3, 3][i % 7])],
  ])('%s', (name, make) => {
    expectSameNodes((library) => {
      const force = make((radius) => library.forceCollide(radius));
      return simulate(couples(), force).tick(3).nodes();
    });
  });

  test.each([
    [2e7, 1e-7],
    [1.7e12, 1e-2],
  ])('near %d', (offset, tolerance) => {
    expectSameNodes((library) => simulate(couples(offset), library.forceCollide(radiusOf)).tick().nodes(), tolerance);
  });

  test('by predicted places, whatever alpha is', () => {
    const make = () => [
      { x: 0, y: 0, vx: 10, vy: 0 },
      { x: 0, y: 1, vx: 0, vy: 0 },
      { x: 11, y: 1, vx: 0, vy: 0 },
    ];
    expectSameNodes((library) => simulate(make(), library.forceCollide()).alpha(0).tick().nodes());
  });

  test('beside nodes with fx and fy', () => {
    const make = () => couples().map((node, i) => ({ ...node, ...[{ fx: node.x, fy: node.y }, { fy: 1 }, {}][i % 3] }));
    expectSameNodes((library) => simulate(make(), library.forceCollide(radiusOf)).tick(3).nodes());
  });

  test('when the simulation gets none, one, fewer and more nodes', () => {
    expectSameNodes((library) => {
      const simulation = simulate([], library.forceCollide(radiusOf));
      return [0, 1, 30, 4, 40].flatMap((count) => simulation.nodes(couples().slice(0, count)).tick().nodes());
    });
  });

  test('when radii change, which counts only once the accessor is set again', () => {
    expectSameNodes((library) => {
      const [nodes, force] = [couples(), library.forceCollide(radiusOf)];
      const simulation = simulate(nodes, force);
      for (const node of nodes) node.r *= 3;
      const stale = structuredClone(simulation.tick().nodes());
      force.radius(radiusOf);
      return [...stale, ...simulation.tick().nodes()];
    });
  });

  test('when it is given only some of the nodes', () => {
    expectSameNodes((library) => {
      const [nodes, force] = [couples(), library.forceCollide(radiusOf)];
      const simulation = simulate(nodes, force);
      force.initialize(nodes.slice(10, 30), Math.random);
      return simulation.tick(2).nodes();
    });
  });

  test('when two simulations take turns', () => {
    expectSameNodes((library) => {
      const both = [couples(), couples().slice(6)].map((nodes, i) => simulate(nodes, library.forceCollide(2 + i)));
      for (const simulation of [...both, ...both]) simulation.tick();
      return both.flatMap((simulation) => simulation.nodes());
    });
  });
});

test("its getters and setters answer as d3's do", () => {
  const read = (force) => [force.radius()({}), force.strength(), force.iterations()];
  const [theirs, ours] = [d3, scree].map((library) => {
    const force = library.forceCollide();
    const defaults = read(force);
    const isChained = force.radius('4').strength('0.5').iterations('2') === force;
    return [defaults, isChained, read(force), force.radius(radiusOf).radius() === radiusOf];
  });
  expect(ours).toEqual(theirs);
});

test("the accessor is called as d3's is: once a node, at initialisation", () => {
  const [theirs, ours] = [d3, scree].map((library) => {
    const [nodes, calls] = [couples(), []];
    const force = library.forceCollide((node, i, all) => calls.push([node === nodes[i], i, all === nodes]));
    simulate(nodes, force).tick(3);
    return calls;
  });
  expect(ours).toEqual(theirs);
  expect(ours).toHaveLength(40);
});

describe("the simulation's random source", () => {
  test('decides how equal points part', () => {
    const part = (seed) =>
      simulate(
        times(2, () => ({ x: 0, y: 0 })),
        scree.forceCollide(),
      )
        .randomSource(seededRandom(seed))
        .velocityDecay(0)
        .tick()
        .nodes();
    const [a, b] = part(1);
    expectNear(Math.hypot(a.x - b.x, a.y - b.y), 2, 1e-5);
    expect(part(1)).toEqual([a, b]);
    expect(part(2)).not.toEqual([a, b]);
  });

  test('is left alone otherwise', () => {
    const random = vi.fn(() => 0.25);
    simulate(couples(), scree.forceCollide(radiusOf)).randomSource(random).tick(3);
    expect(random).not.toHaveBeenCalled();
  });
});

test.each([
  ['an even crowd', 5, (random) => ({ x: 250 * random(), y: 250 * random(), r: 2 + 4 * random() })],
  ['a bubble chart', 100, (random) => ({ r: 2 + 30 * random() ** 3 })],
  ['equal points', 100, () => ({ x: 0, y: 0, r: 4 })],
])("in %s it leaves at most 1.25 times d3's overlap after %d ticks", (name, ticks, make) => {
  const [theirs, ours] = [d3, scree].map((library) => {
    const random = seededRandom(2);
    const nodes = times(300, () => make(random));
    const simulation = simulate(nodes, library.forceCollide(radiusOf));
    if (ticks > 5) simulation.force('x', d3.forceX()).force('y', d3.forceY());
    return overlapOf(simulation.tick(ticks).nodes());
  });
  expect(ours).toBeLessThanOrEqual(1.25 * theirs);
});

test.each([{ x: NaN }, { vy: NaN }, { x: Infinity }, { x: 1e300 }, { y: -Number.MAX_VALUE }, { r: NaN }, { r: -1 }])(
  'a node with %o throws nothing and does not disturb the others',
  (fault) => {
    const nodes = [...couples(), { x: -50, y: 0, r: 1 }];
    const simulation = simulate(nodes, null);
    Object.assign(nodes.at(-1), fault);
    simulation.force('collide', scree.forceCollide(radiusOf)).tick(2);
    const expected = simulate(couples(), d3.forceCollide(radiusOf)).tick(2).nodes();
    expected.forEach(({ x, y }, i) => expectNear(Math.hypot(nodes[i].x - x, nodes[i].y - y), 0, 1e-9));
  },
);

test('a new force on each of 1,000 redraws leaves the memory level', async () => {
  const own = await load();
  const redraw = () => {
    const nodes = times(500, () => ({}));
    simulate(nodes, own.forceCollide(10)).tick();
  };
  redraw();
  const before = own.memoryBytes;
  times(1000, redraw);
  expect(own.memoryBytes).toBe(before);
  own.dispose();
});

test('a force whose instance is disposed says so', async () => {
  const own = await load();
  const simulation = simulate(couples(), own.forceCollide());
  own.dispose();
  expectError(() => simulation.tick(), 'disposed');
});
