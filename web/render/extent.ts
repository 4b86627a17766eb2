import type { Bounds } from 'scree2d';
import type { Bodies } from './bodies.js';

/** The least box around the bodies and `also`; undefined if there is nothing. */
export function extentOf(bodies: Bodies, also?: Bounds): Bounds | undefined {
  const { count, positions, radii, stamps } = bodies;
  let { minX, minY, maxX, maxY } = also ?? { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  let boxes: Float32Array | undefined;
  for (let i = 0; i < count; i++) {
    if (stamps?.[i]) {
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
  return minX < maxX || minY < maxY ? { minX, minY, maxX, maxY } : undefined;
}
