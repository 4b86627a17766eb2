// Overlaps among plain circles, by a sweep in doubles. It judges the engines, and so shares no code with any of them.
import type { Scatter } from '../scenes/pairs.js';

/** Visits each pair that overlaps, with a < b and its depth over the smaller radius. */
export function forEachOverlap(
  { x, y, radius }: Scatter,
  visit: (a: number, b: number, overlap: number) => void,
): void {
  const order = Uint32Array.from(x.keys()).sort((a, b) => x[a] - x[b]);
  const [xs, ys, radii] = [x, y, radius].map((column) => Float64Array.from(order, (i) => column[i]));
  const largest = radii.reduce((max, r) => Math.max(max, r), 0);
  for (let i = 0; i < order.length; i++) {
    const end = xs[i] + radii[i] + largest;
    for (let j = i + 1; j < order.length && xs[j] <= end; j++) {
      const reach = radii[i] + radii[j];
      const squared = (xs[j] - xs[i]) ** 2 + (ys[j] - ys[i]) ** 2;
      if (squared >= reach * reach) continue;
      const overlap = (reach - Math.sqrt(squared)) / Math.min(radii[i], radii[j]);
      visit(Math.min(order[i], order[j]), Math.max(order[i], order[j]), overlap);
    }
  }
}

export type Overlaps = { overlappingPairs: number; totalOverlap: number; meanOverlap: number; worstOverlap: number };

/** Throws if a circle has no finite position, since it would overlap nothing and so look well placed. */
export function measureOverlaps(circles: Scatter): Overlaps {
  const lost = circles.x.findIndex((x, i) => !Number.isFinite(x + circles.y[i]));
  if (lost >= 0) throw new Error(`circle ${String(lost)} has no finite position`);
  let overlappingPairs = 0;
  let totalOverlap = 0;
  let worstOverlap = 0;
  forEachOverlap(circles, (_a, _b, overlap) => {
    overlappingPairs++;
    totalOverlap += overlap;
    worstOverlap = Math.max(worstOverlap, overlap);
  });
  return { overlappingPairs, totalOverlap, meanOverlap: totalOverlap / Math.max(overlappingPairs, 1), worstOverlap };
}
