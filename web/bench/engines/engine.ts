import type { Motion } from 'scree2d';
import type { Scene } from '../../scenes/index.js';
import type { ShapeScene } from '../../scenes/shape-scene.js';
import type { Start, Trial } from '../contests/contest.js';

export interface BodyStates {
  /** x, y per body, in the scene's order and units. */
  positions: ArrayLike<number>;
  velocities: ArrayLike<number>;
  /** An engine of circles alone has none. */
  angles?: ArrayLike<number>;
}

/** A trial whose step is that of a physics world. */
export interface WorldTrial extends Trial {
  read(): BodyStates;
  /** Of the last step, where they are known. */
  substeps?(): number | undefined;
}

export type StartTrial = Start<Scene, WorldTrial>;

export interface Wall {
  x: number;
  y: number;
  halfWidth: number;
  halfHeight: number;
}

/** For engines without bounds: a box just outside each closed side, with lengths multiplied by `scale`. */
export function wallsAround({ bounds, role, y: startY }: ShapeScene, scale: number, halfThickness: number): Wall[] {
  // Walls stop only solid bodies, and an open scene has none.
  if (role !== 'solid' || bounds.maxX === Infinity) return [];
  const { minX, maxX, maxY } = bounds;
  // A pit with y down has no lid. Its sides are twice as high as any body starts, and no lower than it is wide.
  const isPit = bounds.minY === -Infinity;
  const minY = isPit ? startY.reduce((top, y) => Math.min(top, 2 * y - maxY), maxY - (maxX - minX)) : bounds.minY;
  const x = ((minX + maxX) / 2) * scale;
  const y = ((minY + maxY) / 2) * scale;
  const outX = ((maxX - minX) / 2) * scale + halfThickness;
  const outY = ((maxY - minY) / 2) * scale + halfThickness;
  const walls = [-1, 1].flatMap((side) => [
    { x: x + side * outX, y, halfWidth: halfThickness, halfHeight: outY + halfThickness },
    { x, y: y + side * outY, halfWidth: outX + halfThickness, halfHeight: halfThickness },
  ]);
  return isPit ? walls.filter((wall) => wall.y >= y) : walls;
}

/** `stateOf` answers in the engine's units, which are the scene's times `scale`. */
export function readBodies<Body>(
  bodies: Body[],
  scale: number,
  stateOf: (body: Body, place: number) => Omit<Motion, 'spin'>,
): BodyStates {
  const positions = new Float64Array(2 * bodies.length);
  const velocities = new Float64Array(2 * bodies.length);
  const angles = new Float64Array(bodies.length);
  bodies.forEach((body, i) => {
    const { x, y, angle, vx, vy } = stateOf(body, i);
    positions.set([x / scale, y / scale], 2 * i);
    velocities.set([vx / scale, vy / scale], 2 * i);
    angles[i] = angle;
  });
  return { positions, velocities, angles };
}
