import type { Lines } from '../types.js';
import type { Frame } from './layer.js';

const normalPixels = 9;

/** A dot on each contact, ringed so that it shows on any colour, and its normal. */
export function contactLines({ contacts, bodies, visible, projection }: Frame): Required<Lines>[] {
  if (!contacts) return [];
  const length = (normalPixels * projection.pixelRatio) / projection.pixelsPerUnit;
  const dots: number[] = [];
  const normals: number[] = [];
  for (const { x, y, nx, ny } of bodies.need('contacts').call(bodies.world)) {
    if (x < visible.minX || x > visible.maxX || y < visible.minY || y > visible.maxY) continue;
    dots.push(x, y, x, y);
    normals.push(x, y, x + nx * length, y + ny * length);
  }
  return [
    { xy: dots, color: 0x070a12, width: 6 },
    { xy: normals, color: 0xffffff, width: 1 },
    { xy: dots, color: 0xffffff, width: 3.5 },
  ];
}
