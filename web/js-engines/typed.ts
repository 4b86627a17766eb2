// The optimised JS engine: typed arrays, the core's grid, bodies kept in spatial order, and no allocation in a step.
import type { Bounds } from 'scree2d';
import type { Scene } from '../scenes/index.js';
import { occupiedCells } from './levels.js';
import type { Simulation } from './simulation.js';
import { stride, TypedGrid } from './typed-grid.js';

const stepsBetweenSorts = 32;

export class TypedSimulation implements Simulation {
  readonly #grid: TypedGrid;
  readonly #bounds: Bounds;
  /** These three are by slot. */
  readonly #bodies: Float32Array;
  readonly #slotVelocities: Float32Array;
  readonly #indexAt: Int32Array;
  readonly #scratch: Float32Array;
  readonly #indexScratch: Int32Array;
  readonly #positions: Float32Array;
  readonly #velocities: Float32Array;
  #stepCount = 0;
  #pairsMs = 0;

  constructor(scene: Scene) {
    const { count, x, y, vx, vy } = scene;
    this.#grid = new TypedGrid(scene.radius, scene.bounds);
    this.#bounds = scene.bounds;
    this.#bodies = this.#grid.pack(
      (i) => x[i],
      (i) => y[i],
      scene.radius,
    );
    this.#slotVelocities = Float32Array.from({ length: 2 * count }, (_, i) => (i % 2 ? vy : vx)[i >> 1]);
    this.#indexAt = Int32Array.from(x, (_, i) => i);
    this.#scratch = new Float32Array(stride * count);
    this.#indexScratch = new Int32Array(count);
    this.#positions = new Float32Array(2 * count);
    this.#velocities = new Float32Array(2 * count);
  }

  step(dt: number): void {
    // The order is the one that the last step's grid found.
    if (this.#stepCount++ % stepsBetweenSorts === 1) this.#sort();
    const start = performance.now();
    this.#grid.findPairs(this.#bodies);
    this.#pairsMs = performance.now() - start;
    this.#collide();
    this.#move(dt);
  }

  #sort(): void {
    this.#reorder(this.#bodies, stride);
    this.#reorder(this.#slotVelocities, 2);
    const { order } = this.#grid;
    const old = this.#indexScratch;
    old.set(this.#indexAt);
    for (let slot = 0; slot < old.length; slot++) this.#indexAt[slot] = old[order[slot]];
  }

  #reorder(column: Float32Array, width: number): void {
    const { order } = this.#grid;
    const old = this.#scratch;
    old.set(column);
    for (let slot = 0; slot < this.#indexAt.length; slot++) {
      for (let field = 0; field < width; field++) column[width * slot + field] = old[width * order[slot] + field];
    }
  }

  /** Position correction and an elastic impulse, both weighted by inverse mass. */
  #collide(): void {
    const bodies = this.#bodies;
    const slotVelocities = this.#slotVelocities;
    const { pairs, pairCount } = this.#grid;
    for (let pair = 0; pair < pairCount; pair++) {
      const a = pairs[2 * pair];
      const b = pairs[2 * pair + 1];
      const radiusA = bodies[stride * a + 2];
      const radiusB = bodies[stride * b + 2];
      const dx = bodies[stride * b] - bodies[stride * a];
      const dy = bodies[stride * b + 1] - bodies[stride * a + 1];
      const distance = Math.sqrt(dx * dx + dy * dy);
      const nx = distance > 0 ? dx / distance : 1;
      const ny = distance > 0 ? dy / distance : 0;
      const depth = Math.max(radiusA + radiusB - distance, 0);
      const approach =
        (slotVelocities[2 * a] - slotVelocities[2 * b]) * nx +
        (slotVelocities[2 * a + 1] - slotVelocities[2 * b + 1]) * ny;
      const exchange = approach + Math.abs(approach);
      const share = (radiusB * radiusB) / (radiusA * radiusA + radiusB * radiusB);
      bodies[stride * a] -= nx * share * depth;
      bodies[stride * a + 1] -= ny * share * depth;
      bodies[stride * b] += nx * (1 - share) * depth;
      bodies[stride * b + 1] += ny * (1 - share) * depth;
      slotVelocities[2 * a] -= nx * share * exchange;
      slotVelocities[2 * a + 1] -= ny * share * exchange;
      slotVelocities[2 * b] += nx * (1 - share) * exchange;
      slotVelocities[2 * b + 1] += ny * (1 - share) * exchange;
    }
  }

  #move(dt: number): void {
    const bodies = this.#bodies;
    const slotVelocities = this.#slotVelocities;
    const { minX, minY, maxX, maxY } = this.#bounds;
    for (let slot = 0, count = this.#indexAt.length; slot < count; slot++) {
      const radius = bodies[stride * slot + 2];
      const x = (bodies[stride * slot] += slotVelocities[2 * slot] * dt);
      const y = (bodies[stride * slot + 1] += slotVelocities[2 * slot + 1] * dt);
      if (x < minX + radius) this.#reflect(slot, 0, minX + radius, 1);
      else if (x > maxX - radius) this.#reflect(slot, 0, maxX - radius, -1);
      if (y < minY + radius) this.#reflect(slot, 1, minY + radius, 1);
      else if (y > maxY - radius) this.#reflect(slot, 1, maxY - radius, -1);
    }
  }

  #reflect(slot: number, axis: number, at: number, inwards: number): void {
    this.#bodies[stride * slot + axis] = at;
    this.#slotVelocities[2 * slot + axis] = inwards * Math.abs(this.#slotVelocities[2 * slot + axis]);
  }

  #byIndex(column: Float32Array, width: number, out: Float32Array): Float32Array {
    const indexAt = this.#indexAt;
    for (let slot = 0; slot < indexAt.length; slot++) {
      const to = 2 * indexAt[slot];
      out[to] = column[width * slot];
      out[to + 1] = column[width * slot + 1];
    }
    return out;
  }

  /** The indices of the pairs that overlapped when the last step began. */
  pairs(): number[] {
    return Array.from(this.#grid.pairs.subarray(0, 2 * this.#grid.pairCount), (slot) => this.#indexAt[slot]);
  }

  get positions(): Float32Array {
    return this.#byIndex(this.#bodies, stride, this.#positions);
  }

  get velocities(): Float32Array {
    return this.#byIndex(this.#slotVelocities, 2, this.#velocities);
  }

  setVelocities(xy: Float32Array): void {
    this.#indexAt.forEach((index, slot) => {
      this.#slotVelocities[2 * slot] = xy[2 * index];
      this.#slotVelocities[2 * slot + 1] = xy[2 * index + 1];
    });
  }

  broadPhaseCells(within: Bounds): Float32Array {
    return occupiedCells(this.#grid.plan, this.positions, within);
  }

  stats(): ReturnType<Simulation['stats']> {
    return { pairTests: this.#grid.pairTests, contacts: this.#grid.pairCount, ms: { pairs: this.#pairsMs } };
  }
}
