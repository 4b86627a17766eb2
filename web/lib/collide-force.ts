// A stand-in for d3-force's forceCollide, and as lenient: it checks nothing, and passes over nodes that it cannot use.
import { type Boundary, outOfMemory } from './boundary.js';
import type { Accessor, CollideForce } from './array-types.js';

/** What a d3 simulation gives every node. */
interface Simulated {
  x: number;
  y: number;
  vx: number;
  vy: number;
  index?: number;
}

const outcome = { done: 0, needsSeed: 1, outOfMemory: 2 };
const noSeed = -1;

function asAccessor<Node>(radius: unknown): Accessor<Node> {
  const constant = typeof radius === 'function' ? NaN : Number(radius);
  return typeof radius === 'function' ? (radius as Accessor<Node>) : () => constant;
}

/** Fills the first three fifths with predicted x, predicted y and radius. */
function gather(nodes: Simulated[], radii: Float64Array, columns: Float64Array): void {
  const count = columns.length / 5;
  for (let i = 0; i < count; i++) {
    const node = nodes[i];
    columns[i] = node.x + node.vx;
    columns[count + i] = node.y + node.vy;
    const index = node.index ?? i;
    columns[2 * count + i] = index < radii.length ? radii[index] : NaN;
  }
}

function scatter(nodes: Simulated[], nudges: Float64Array): void {
  for (let i = 0; 2 * i < nudges.length; i++) {
    if (nudges[2 * i] === 0 && nudges[2 * i + 1] === 0) continue;
    nodes[i].vx += nudges[2 * i];
    nodes[i].vy += nudges[2 * i + 1];
  }
}

/** All that it keeps is JS's own, so nothing has to be freed. */
export function createCollideForce<Node>(open: () => Boundary, givenRadius: unknown): CollideForce<Node> {
  let radius = asAccessor<Node>(givenRadius ?? 1);
  let strength = 1;
  let iterations = 1;
  let nodes: (Node & Simulated)[] = [];
  let random = Math.random;
  /** By the index that the simulation gave each node. */
  let radii = new Float64Array(0);
  /** A node's getter may call into the module, so nodes are read into this and not straight into its memory. */
  let columns = new Float64Array(0);

  function measure(): void {
    radii = new Float64Array(nodes.reduce((end, node, i) => Math.max(end, (node.index ?? i) + 1), 0)).fill(NaN);
    nodes.forEach((node, i) => (radii[node.index ?? i] = Math.max(radius(node, i, nodes), 0)));
  }

  function collide(count: number, seed: number): boolean {
    const boundary = open();
    const address = boundary.stage(columns.length);
    new Float64Array(boundary.buffer, address, 3 * count).set(columns.subarray(0, 3 * count));
    const result = boundary.bindings.collideNodes(count, strength, seed);
    if (result === outcome.outOfMemory) throw outOfMemory();
    columns.set(new Float64Array(boundary.buffer, address, 5 * count).subarray(3 * count), 3 * count);
    return result === outcome.done;
  }

  function force(): void {
    const count = nodes.length;
    if (columns.length !== 5 * count) columns = new Float64Array(5 * count);
    for (let round = 0; round < iterations; round++) {
      gather(nodes, radii, columns);
      if (!collide(count, noSeed)) collide(count, (random() * 2 ** 32) >>> 0);
      scatter(nodes, columns.subarray(3 * count));
    }
  }

  function property(get: () => unknown, set: (value: unknown) => void): (...value: unknown[]) => unknown {
    return (...value) => {
      if (value.length === 0) return get();
      set(value[0]);
      return force;
    };
  }

  return Object.assign(force, {
    initialize(newNodes: Node[], newRandom: () => number = Math.random): void {
      nodes = newNodes as (Node & Simulated)[];
      random = newRandom;
      measure();
    },
    radius: property(
      () => radius,
      (value) => {
        radius = asAccessor(value);
        measure();
      },
    ),
    strength: property(
      () => strength,
      (value) => (strength = Number(value)),
    ),
    iterations: property(
      () => iterations,
      (value) => (iterations = Number(value)),
    ),
  }) as CollideForce<Node>;
}
