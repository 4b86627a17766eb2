import type { Bounds } from 'scree2d';
import type { Lines } from 'scree2d/render';

/** A world does not tell its bounds, so a page that wants them seen draws them. */
export function wallLines({ minX, minY, maxX, maxY }: Bounds, hasLid = true): Lines {
  const xy = [minX, minY, maxX, minY, maxX, minY, maxX, maxY, minX, maxY, minX, minY];
  if (hasLid) xy.push(maxX, maxY, minX, maxY);
  return { xy, color: 0x334061 };
}
