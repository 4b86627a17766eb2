import { between, type Random } from './random.js';
import { type Bodies, emptyBodies, type Scene } from './scene.js';

const cellSizePixels = 16;

/** The circles placed so far, each listed in every cell that its box covers. */
class Occupancy {
  readonly #columns: number;
  readonly #head: Int32Array;
  readonly #next: number[] = [];
  readonly #body: number[] = [];

  constructor(
    private readonly bodies: Bodies,
    width: number,
    height: number,
  ) {
    this.#columns = Math.floor(width / cellSizePixels) + 1;
    this.#head = new Int32Array(this.#columns * (Math.floor(height / cellSizePixels) + 1)).fill(-1);
  }

  /** Stops at the first cell for which `visit` gives false. */
  #everyCell(i: number, visit: (cell: number) => boolean): boolean {
    const { x, y, radius } = this.bodies;
    const cellOf = (at: number): number => Math.floor(at / cellSizePixels);
    for (let row = cellOf(y[i] - radius[i]); row <= cellOf(y[i] + radius[i]); row++) {
      for (let column = cellOf(x[i] - radius[i]); column <= cellOf(x[i] + radius[i]); column++) {
        if (!visit(row * this.#columns + column)) return false;
      }
    }
    return true;
  }

  isFree(i: number): boolean {
    const { x, y, radius } = this.bodies;
    return this.#everyCell(i, (cell) => {
      for (let node = this.#head[cell]; node >= 0; node = this.#next[node]) {
        const j = this.#body[node];
        if ((x[i] - x[j]) ** 2 + (y[i] - y[j]) ** 2 < (radius[i] + radius[j]) ** 2) return false;
      }
      return true;
    });
  }

  add(i: number): void {
    this.#everyCell(i, (cell) => {
      this.#next.push(this.#head[cell]);
      this.#head[cell] = this.#body.push(i) - 1;
      return true;
    });
  }
}

/** Radii from 1 to 128 pixels, mostly small, on 1920 x 1080 per 10,000 bodies. */
export function sizes(count: number, random: Random): Scene {
  const width = 1920 * Math.sqrt(count / 10_000);
  const height = 1080 * Math.sqrt(count / 10_000);
  const bodies = emptyBodies(count);
  const { x, y, radius } = bodies;
  const occupancy = new Occupancy(bodies, width, height);
  const isInside = (i: number): boolean => Math.min(x[i], y[i], width - x[i], height - y[i]) >= radius[i];
  for (let i = 0; i < count; i++) {
    do {
      radius[i] = Math.ceil(Math.exp(8 * random()) / 23.29);
      x[i] = width * random();
      y[i] = height * random();
    } while (!isInside(i) || !occupancy.isFree(i));
    occupancy.add(i);
    bodies.vx[i] = between(random, -10, 10);
    bodies.vy[i] = between(random, -10, 10);
  }
  const bounds = { minX: 0, minY: 0, maxX: width, maxY: height };
  return { ...bodies, count, bounds, gravity: 0, friction: 0, restitution: 1, unitsPerMetre: 30 };
}
