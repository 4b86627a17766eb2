import type { Bounds, Vec2 } from 'scree2d';
import { asObject, refusal } from '../lib/checks.js';
import { Bodies } from './bodies.js';
import { extentOf } from './extent.js';
import { hasStatic } from './kinds.js';
import { asFinite, asPoint, asPositive } from './options.js';
import type { Surface } from './surface.js';
import type { Camera } from './types.js';

interface Pose {
  x: number;
  y: number;
  scale: number;
}

const marginFactor = 1.04;
/** Where zooming stops, well before the shaders' 32-bit floats overflow. */
const [minScale, maxScale] = [1e-12, 1e12];

function readRegion(given: Record<string, unknown>): Bounds {
  const [minX, minY, maxX, maxY] = ['minX', 'minY', 'maxX', 'maxY'].map((key) => asFinite(`bounds.${key}`, given[key]));
  if (maxX <= minX) throw refusal('bounds.maxX', `above minX, ${String(minX)}`, maxX);
  if (maxY <= minY) throw refusal('bounds.maxY', `above minY, ${String(minY)}`, maxY);
  return { minX, minY, maxX, maxY };
}

export class SurfaceCamera implements Camera {
  /** While there is one, it decides the pose, whatever the size of the canvas. */
  #region: Bounds | undefined;
  #freePose: Pose = { x: 0, y: 0, scale: 1 };
  #followsBodies = true;

  constructor(
    private readonly surface: Surface,
    private readonly up: number,
  ) {}

  get #pose(): Pose {
    if (!this.#region) return this.#freePose;
    const { minX, minY, maxX, maxY } = this.#region;
    const { width, height } = this.surface.size;
    const scale = Math.min(width / (maxX - minX), height / (maxY - minY)) / marginFactor;
    return { x: (minX + maxX) / 2, y: (minY + maxY) / 2, scale };
  }

  #move(changes: Partial<Pose>): void {
    this.#freePose = { ...this.#pose, ...changes };
    this.#region = undefined;
    this.#followsBodies = false;
  }

  /** Static bodies are taken for the level, so that one body falling off it does not shrink the picture for ever. */
  follow(bodies: Bodies): void {
    if (!this.#followsBodies) return;
    this.#region = extentOf(bodies, this.#region);
    this.#followsBodies = !(bodies.kinds && hasStatic(bodies.kinds));
  }

  get x(): number {
    return this.#pose.x;
  }

  set x(x: number) {
    this.#move({ x: asFinite('camera.x', x) });
  }

  get y(): number {
    return this.#pose.y;
  }

  set y(y: number) {
    this.#move({ y: asFinite('camera.y', y) });
  }

  get scale(): number {
    return this.#pose.scale;
  }

  set scale(scale: number) {
    this.#move({ scale: asPositive('camera.scale', scale) });
  }

  get visible(): Bounds {
    const { x, y, scale } = this.#pose;
    const { width, height } = this.surface.size;
    const [halfWidth, halfHeight] = [width / 2 / scale, height / 2 / scale];
    return { minX: x - halfWidth, minY: y - halfHeight, maxX: x + halfWidth, maxY: y + halfHeight };
  }

  fit(given: unknown): void {
    const target = asObject('target', given, 'a World, or an object with minX, minY, maxX and maxY');
    const region = 'radii' in target ? extentOf(new Bodies(target)) : readRegion(target);
    if (!region) return;
    this.#region = region;
    this.#followsBodies = false;
  }

  pan(dx: unknown, dy: unknown): void {
    const { x, y, scale } = this.#pose;
    this.#move({ x: x - asFinite('dx', dx) / scale, y: y + (this.up * asFinite('dy', dy)) / scale });
  }

  zoom(factor: unknown, about?: unknown): void {
    const { x, y, scale: before } = this.#pose;
    const scale = Math.min(Math.max(before * asPositive('factor', factor), minScale), maxScale);
    const fixedPoint = about === undefined ? { x, y } : this.toWorld(asPoint('about', about));
    this.#move({
      x: fixedPoint.x + ((x - fixedPoint.x) * before) / scale,
      y: fixedPoint.y + ((y - fixedPoint.y) * before) / scale,
      scale,
    });
  }

  toWorld(given: unknown): Vec2 {
    const pixel = asPoint('pixel', given);
    const { x, y, scale } = this.#pose;
    const { width, height } = this.surface.size;
    return { x: x + (pixel.x - width / 2) / scale, y: y - (this.up * (pixel.y - height / 2)) / scale };
  }

  toScreen(given: unknown): Vec2 {
    const point = asPoint('point', given);
    const { x, y, scale } = this.#pose;
    const { width, height } = this.surface.size;
    return { x: width / 2 + (point.x - x) * scale, y: height / 2 - this.up * (point.y - y) * scale };
  }
}
