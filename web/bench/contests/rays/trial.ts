import { rayCount, type RayScene } from '../../../scenes/rays.js';
import type { Start, Trial } from '../contest.js';

export interface RayHit {
  /** Its index in the scene. */
  body: number;
  fraction: number;
  x: number;
  y: number;
  nx: number;
  ny: number;
}

const stride = 6;

/** Every engine writes the whole of each hit here, so none of the reading can be optimised away. */
export class Hits {
  readonly #values: Float64Array;

  constructor(rays = rayCount) {
    this.#values = new Float64Array(stride * rays).fill(NaN);
  }

  miss(ray: number): void {
    this.#values[stride * ray] = -1;
  }

  hit(ray: number, body: number, fraction: number, x: number, y: number, nx: number, ny: number): void {
    const values = this.#values;
    const at = stride * ray;
    values[at] = body;
    values[at + 1] = fraction;
    values[at + 2] = x;
    values[at + 3] = y;
    values[at + 4] = nx;
    values[at + 5] = ny;
  }

  of(ray: number): RayHit | null {
    const [body, fraction, x, y, nx, ny] = this.#values.subarray(stride * ray, stride * (ray + 1));
    return body === -1 ? null : { body, fraction, x, y, nx, ny };
  }
}

/** Its step() casts every ray once, each by a call of its own. */
export interface RayTrial extends Trial {
  hits: Hits;
}

export type StartRays = Start<RayScene, RayTrial>;
