import type { Bounds, Vec2 } from 'scree2d';
import { type Settings, zoomRange } from './settings.js';

export interface Size {
  width: number;
  height: number;
}

/** A world more than this many times as wide as the picture's shape opens cropped, not as a hairline. */
const maxFitRatio = 3;
const marginFactor = 1.03;

const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max);

/** One view for both sides. It keeps its zoom and centre in the settings. Lengths on screen are in CSS pixels. */
export class Camera {
  world: Bounds = { minX: 0, minY: 0, maxX: 1, maxY: 1 };

  constructor(private readonly view: Pick<Settings, 'zoom' | 'x' | 'y'>) {}

  get #extent(): Size {
    return { width: this.world.maxX - this.world.minX, height: this.world.maxY - this.world.minY };
  }

  /** Pixels per unit. */
  scale(size: Size): number {
    const byHeight = size.height / this.#extent.height;
    const whole = Math.min(size.width / this.#extent.width, byHeight);
    return (Math.max(whole, byHeight / maxFitRatio) / marginFactor) * this.view.zoom;
  }

  /** `pixel` counts from the top left. */
  toWorld(pixel: Vec2, size: Size): Vec2 {
    const scale = this.scale(size);
    return {
      x: this.world.minX + this.view.x * this.#extent.width + (pixel.x - size.width / 2) / scale,
      y: this.world.minY + this.view.y * this.#extent.height - (pixel.y - size.height / 2) / scale,
    };
  }

  visible(size: Size): Bounds {
    const topLeft = this.toWorld({ x: 0, y: 0 }, size);
    const bottomRight = this.toWorld({ x: size.width, y: size.height }, size);
    return { minX: topLeft.x, minY: bottomRight.y, maxX: bottomRight.x, maxY: topLeft.y };
  }

  /** Zooms by `factor`, and brings the point that was under `from` under `to`. */
  move(from: Vec2, to: Vec2, factor: number, size: Size): void {
    const fixedPoint = this.toWorld(from, size);
    const wholeWorld = (this.view.zoom * size.width) / this.#extent.width / this.scale(size);
    this.view.zoom = clamp(this.view.zoom * factor, Math.max(Math.min(wholeWorld, 1) / 2, zoomRange[0]), zoomRange[1]);
    const now = this.toWorld(to, size);
    this.view.x = clamp(this.view.x + (fixedPoint.x - now.x) / this.#extent.width, 0, 1);
    this.view.y = clamp(this.view.y + (fixedPoint.y - now.y) / this.#extent.height, 0, 1);
  }
}
