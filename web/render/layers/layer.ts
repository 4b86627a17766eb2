import type { Bounds } from 'scree2d';
import type { Bodies } from '../bodies.js';
import type { Gpu, Projection } from '../gl/gpu.js';
import type { DrawSettings } from '../options.js';

export interface Frame extends DrawSettings {
  bodies: Bodies;
  /** What is on the canvas, and a few pixels round it. */
  visible: Bounds;
  projection: Projection;
}

/** One kind of thing in the frame. */
export interface Layer {
  /** All layers gather before any draws, so a call that throws leaves the canvas as it was. */
  gather(frame: Frame): void;
  draw(gpu: Gpu, projection: Projection): void;
}
