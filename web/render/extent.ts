import type { Bounds } from 'scree2d';
import type { Bodies } from './bodies.js';

const union = (a: Bounds, b: Bounds): Bounds => ({
  minX: Math.min(a.minX, b.minX),
  minY: Math.min(a.minY, b.minY),
  maxX: Math.max(a.maxX, b.maxX),
  maxY: Math.max(a.maxY, b.maxY),
});

/** The smallest box around the bodies and `also`; undefined if there is nothing. */
export function extentOf(bodies: Bodies, also?: Bounds): Bounds | undefined {
  const { count, positions, radii, stamps } = bodies;
  let minX = Infinity;
  let minY = Infinity;
  let maxX = -Infinity;
  let maxY = -Infinity;
  let boxes: Float32Array | undefined;
  for (let i = 0; i < count; i++) {
    if (stamps !== undefined && stamps[i] !== 0) {
      boxes ??= bodies.readBoxes();
      minX = Math.min(minX, boxes[4 * i]);
      minY = Math.min(minY, boxes[4 * i + 1]);
      maxX = Math.max(maxX, boxes[4 * i + 2]);
      maxY = Math.max(maxY, boxes[4 * i + 3]);
      continue;
    }
    const x = positions[2 * i];
    const y = positions[2 * i + 1];
    const radius = radii[i];
    if (!(radius > 0 && Number.isFinite(x + y + radius))) continue;
    if (x - radius < minX) minX = x - radius;
    if (y - radius < minY) minY = y - radius;
    if (x + radius > maxX) maxX = x + radius;
    if (y + radius > maxY) maxY = y + radius;
  }
  if (!(minX < maxX || minY < maxY)) return also;
  return also ? union(also, { minX, minY, maxX, maxY }) : { minX, minY, maxX, maxY };
}
