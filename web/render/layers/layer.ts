import type { Bounds } from 'scree2d';
import type { Bodies } from '../bodies.js';
import type { Gpu, Projection } from '../gl/gpu.js';
import type { DrawSettings } from '../options.js';

export interface Picture extends DrawSettings {
  bodies: Bodies;
  /** What is on the canvas, and a few pixels round it. */
  seen: Bounds;
  projection: Projection;
}

/** One kind of thing in the picture. */
export interface Layer {
  /** All layers gather before any draws, so a call that throws leaves the canvas as it was. */
  gather(picture: Picture): void;
  draw(gpu: Gpu, projection: Projection): void;
}
