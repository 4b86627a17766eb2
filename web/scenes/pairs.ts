import { between, seededRandom } from './random.js';

/** Circles on plain arrays, with no world. */
export type Scatter = Record<'x' | 'y' | 'radius', Float64Array>;

/** Radius 0.25 to 0.5, uniform over a square of side 1.6 √count. */
export function scatter(count: number, seed: number): Scatter {
  const random = seededRandom(seed);
  const column = (low: number, high: number): Float64Array =>
    Float64Array.from({ length: count }, () => between(random, low, high));
  const side = 1.6 * Math.sqrt(count);
  return { x: column(0, side), y: column(0, side), radius: column(0.25, 0.5) };
}
