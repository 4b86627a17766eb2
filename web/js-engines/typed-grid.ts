// The linked-list grid of the C++ core, in typed arrays: bin, flatten to runs, scan.
import type { Bounds } from 'scree2d';
import { type Level, type Levels, planLevels } from './levels.js';

const bodiesPerCell = 0.6;

/** x, y, radius, level: four floats per body, so that one cache line serves all of them. */
export const stride = 4;

export class TypedGrid {
  readonly plan: Levels;
  /** The bodies in cell order. */
  readonly order: Int32Array;
  /** Two bodies for each of the first `pairCount` pairs. */
  pairs: Int32Array;
  pairCount = 0;
  pairTests = 0;

  /** Per cell: its first body while linking, and afterwards where its run starts. */
  readonly #head: Int32Array;
  readonly #next: Int32Array;
  readonly #cellOf: Int32Array;
  /** x, y and radius, in cell order. */
  readonly #sorted: Float32Array;

  constructor(radii: Float32Array, bounds: Bounds) {
    const count = radii.length;
    this.plan = planLevels(radii, bounds, bodiesPerCell);
    this.order = new Int32Array(count + 1);
    this.pairs = new Int32Array(2 * count);
    this.#head = new Int32Array(this.plan.cellCount + 1);
    this.#next = new Int32Array(count + 1);
    this.#cellOf = new Int32Array(count);
    this.#sorted = new Float32Array(3 * count);
  }

  /** Packs bodies as findPairs() takes them. */
  pack(x: (i: number) => number, y: (i: number) => number, radii: Float32Array): Float32Array {
    const bodies = new Float32Array(stride * radii.length);
    radii.forEach((radius, i) => {
      bodies.set([x(i), y(i), radius, this.plan.levelOf[i]], stride * i);
    });
    return bodies;
  }

  findPairs(bodies: Float32Array): void {
    this.#bin(bodies);
    this.#flatten();
    this.#copyInOrder(bodies);
    this.pairCount = this.pairTests = 0;
    const { levels } = this.plan;
    for (let rank = 0; rank < levels.length; rank++) {
      this.#pairsOn(levels[rank]);
      for (let smaller = 0; smaller < rank; smaller++) this.#pairsAcross(levels[rank], levels[smaller]);
    }
  }

  #bin(bodies: Float32Array): void {
    const head = this.#head;
    const next = this.#next;
    const cellOf = this.#cellOf;
    const { levels } = this.plan;
    // Every list ends in a node that points at itself.
    const end = cellOf.length;
    head.fill(end);
    next[end] = end;
    for (let i = end - 1; i >= 0; i--) {
      const cell = levels[bodies[stride * i + 3] | 0].cell(bodies[stride * i], bodies[stride * i + 1]);
      cellOf[i] = cell;
      next[i] = head[cell];
      head[cell] = i;
    }
  }

  #flatten(): void {
    const head = this.#head;
    const next = this.#next;
    const { order } = this;
    const end = this.#cellOf.length;
    let placed = 0;
    for (let cell = 0; cell < head.length; cell++) {
      // The first two nodes without a branch: (i - end) >>> 31 is 1 until the end of the list.
      let i = head[cell];
      head[cell] = placed;
      order[placed] = i;
      placed = (placed + ((i - end) >>> 31)) | 0;
      i = next[i];
      order[placed] = i;
      placed = (placed + ((i - end) >>> 31)) | 0;
      for (i = next[i]; i !== end; i = next[i]) order[placed++] = i;
    }
  }

  #copyInOrder(bodies: Float32Array): void {
    const sorted = this.#sorted;
    const { order } = this;
    for (let at = 0, count = this.#cellOf.length; at < count; at++) {
      const from = stride * order[at];
      sorted[3 * at] = bodies[from];
      sorted[3 * at + 1] = bodies[from + 1];
      sorted[3 * at + 2] = bodies[from + 2];
    }
  }

  /** The rest of a body's own cell with the next, and three cells of the row above. */
  #pairsOn(level: Level): void {
    const starts = this.#head;
    const cellOf = this.#cellOf;
    const { order } = this;
    const { columns } = level;
    for (let at = starts[level.firstCell], end = starts[level.endCell]; at < end; at++) {
      const cell = cellOf[order[at]];
      this.#scan(at, at + 1, starts[cell + 2]);
      this.#scan(at, starts[cell + columns - 1], starts[cell + columns + 2]);
    }
  }

  #pairsAcross(large: Level, small: Level): void {
    const starts = this.#head;
    const sorted = this.#sorted;
    for (let at = starts[large.firstCell], end = starts[large.endCell]; at < end; at++) {
      const reach = sorted[3 * at + 2] + small.maxRadius;
      const firstColumn = small.column(sorted[3 * at] - reach);
      const endColumn = small.column(sorted[3 * at] + reach) + 1;
      const lastRow = small.row(sorted[3 * at + 1] + reach);
      for (let row = small.row(sorted[3 * at + 1] - reach); row <= lastRow; row++) {
        const first = small.firstCell + row * small.columns;
        this.#scan(at, starts[first + firstColumn], starts[first + endColumn]);
      }
    }
  }

  #scan(at: number, begin: number, end: number): void {
    const sorted = this.#sorted;
    const x = sorted[3 * at];
    const y = sorted[3 * at + 1];
    const radius = sorted[3 * at + 2];
    this.pairTests += end - begin;
    for (let other = begin; other < end; other++) {
      const dx = sorted[3 * other] - x;
      const dy = sorted[3 * other + 1] - y;
      const reach = sorted[3 * other + 2] + radius;
      if (dx * dx + dy * dy < reach * reach) this.#addPair(at, other);
    }
  }

  #addPair(at: number, other: number): void {
    if (2 * this.pairCount === this.pairs.length) {
      const larger = new Int32Array(2 * this.pairs.length);
      larger.set(this.pairs);
      this.pairs = larger;
    }
    this.pairs[2 * this.pairCount] = this.order[at];
    this.pairs[2 * this.pairCount++ + 1] = this.order[other];
  }
}
