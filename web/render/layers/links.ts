import type { Lines } from '../types.js';
import type { Frame } from './layer.js';

const color = 0xd5def5;

/** A line for each link, and a dot for one too short to see: a pin or a hinge. */
export function linkLines({ links, bodies, projection }: Frame): Required<Lines>[] {
  const xy = links ? bodies.world.linkLines : undefined;
  if (!xy) return [];
  const pixel = projection.pixelRatio / projection.pixelsPerUnit;
  const pins: number[] = [];
  for (let i = 0; i < xy.length; i += 4) {
    const isPin = Math.abs(xy[i + 2] - xy[i]) + Math.abs(xy[i + 3] - xy[i + 1]) < pixel;
    if (isPin) pins.push(xy[i], xy[i + 1], xy[i], xy[i + 1]);
  }
  return [
    { xy, color, width: 1.25 },
    { xy: pins, color, width: 3 },
  ];
}
