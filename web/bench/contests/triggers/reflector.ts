import { dt } from '../../../scenes/index.js';
import type { ShapeScene } from '../../../scenes/shape-scene.js';
import { triggerHalfExtent } from '../../../scenes/triggers.js';

/**
 * A peer's sensors pass through walls, so they are reflected from JS. Nothing else changes their velocities, so their
 * paths are followed here: asking the peer for every position would add much to its time.
 *
 * Returns what to call after each step. `setVelocity` is given the scene's units.
 */
export function reflector(scene: ShapeScene, setVelocity: (body: number, vx: number, vy: number) => void): () => void {
  const [x, y, vx, vy] = [scene.x, scene.y, scene.vx, scene.vy].map((column) => Float64Array.from(column));
  const { minX, minY, maxX, maxY } = scene.bounds;
  return () => {
    for (let i = 0; i < x.length; i++) {
      x[i] += vx[i] * dt;
      y[i] += vy[i] * dt;
      const leavesX = vx[i] < 0 ? x[i] < minX + triggerHalfExtent : x[i] > maxX - triggerHalfExtent;
      const leavesY = vy[i] < 0 ? y[i] < minY + triggerHalfExtent : y[i] > maxY - triggerHalfExtent;
      if (leavesX) vx[i] = -vx[i];
      if (leavesY) vy[i] = -vy[i];
      if (leavesX || leavesY) setVelocity(i, vx[i], vy[i]);
    }
  };
}
