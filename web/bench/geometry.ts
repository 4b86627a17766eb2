// Exact tests on a scene's shapes, in doubles. They judge the engines, and so share no code with any of them.
import { TypedGrid } from '../js-engines/typed-grid.js';
import { cornersOf, type SceneShape, type ShapeScene } from '../scenes/shape-scene.js';
import type { BodyStates } from './engines/engine.js';

/** It passes through the corner (x, y), and its unit normal points out. */
export interface Edge {
  x: number;
  y: number;
  nx: number;
  ny: number;
}

/** A shape in the world: a convex polygon, or without edges a circle. */
export interface WorldShape {
  x: number;
  y: number;
  /** Of a circle; 0 for a polygon. */
  radius: number;
  edges: Edge[];
}

export function place(shape: SceneShape, x: number, y: number, angle: number): WorldShape {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  const corners = cornersOf(shape).map(([u, v]) => ({ x: x + cos * u - sin * v, y: y + sin * u + cos * v }));
  const edges = corners.map((from, i) => {
    const to = corners[(i + 1) % corners.length];
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    return { x: from.x, y: from.y, nx: (to.y - from.y) / length, ny: (from.x - to.x) / length };
  });
  return { x, y, radius: shape.type === 'circle' ? shape.radius : 0, edges };
}

export function placeAll({ shapes }: ShapeScene, { positions, angles }: BodyStates): WorldShape[] {
  return shapes.map((shape, i) => place(shape, positions[2 * i], positions[2 * i + 1], angles?.[i] ?? 0));
}

/** Positive outside the edge. */
export const signedDistance = (edge: Edge, x: number, y: number): number =>
  (x - edge.x) * edge.nx + (y - edge.y) * edge.ny;

function supportAlong({ x, y, radius, edges }: WorldShape, nx: number, ny: number): number {
  if (edges.length === 0) return x * nx + y * ny + radius;
  return edges.reduce((max, corner) => Math.max(max, corner.x * nx + corner.y * ny), -Infinity);
}

/** The minimum penetration over `a`'s candidate separating axes. */
function depthFrom(a: WorldShape, b: WorldShape): number {
  const towards = ({ x, y }: { x: number; y: number }): { nx: number; ny: number } => {
    const length = Math.hypot(x - a.x, y - a.y);
    return length > 0 ? { nx: (x - a.x) / length, ny: (y - a.y) / length } : { nx: 1, ny: 0 };
  };
  const axes = a.edges.length > 0 ? a.edges : [b, ...b.edges].map(towards);
  return Math.min(...axes.map(({ nx, ny }) => supportAlong(a, nx, ny) + supportAlong(b, -nx, -ny)));
}

/** The penetration depth, by the separating axis test; negative if they are apart. */
export const depthOf = (a: WorldShape, b: WorldShape): number => Math.min(depthFrom(a, b), depthFrom(b, a));

/** Visits every pair that overlaps or nearly does, with a < b. */
export function forEachNearPair(
  scene: ShapeScene,
  states: BodyStates,
  visit: (a: number, b: number, depth: number) => void,
): void {
  const placed = placeAll(scene, states);
  // The grid works in single precision.
  const radii = scene.radius.map((radius) => 1.05 * radius);
  const grid = new TypedGrid(radii, scene.bounds);
  grid.findPairs(
    grid.pack(
      (i) => placed[i].x,
      (i) => placed[i].y,
      radii,
    ),
  );
  for (let pair = 0; pair < grid.pairCount; pair++) {
    const [a, b] = grid.pairs.subarray(2 * pair, 2 * pair + 2);
    visit(Math.min(a, b), Math.max(a, b), depthOf(placed[a], placed[b]));
  }
}

/**
 * The fraction of (dx, dy) at which a ray from (x, y) enters the shape, with its surface moved out by `margin`:
 * 0 from inside, and Infinity for a miss.
 */
export function raycastFraction(shape: WorldShape, x: number, y: number, dx: number, dy: number, margin = 0): number {
  let tEnter = 0;
  let tExit = 1;
  if (shape.edges.length === 0) {
    const length = Math.hypot(dx, dy);
    const along = ((shape.x - x) * dx + (shape.y - y) * dy) / length;
    const across = ((shape.x - x) * dy - (shape.y - y) * dx) / length;
    if (Math.abs(across) > shape.radius + margin) return Infinity;
    const halfChord = Math.sqrt((shape.radius + margin) ** 2 - across ** 2);
    tEnter = Math.max(tEnter, (along - halfChord) / length);
    tExit = Math.min(tExit, (along + halfChord) / length);
  }
  for (const edge of shape.edges) {
    const separation = signedDistance(edge, x, y) - margin;
    const approach = -(dx * edge.nx + dy * edge.ny);
    if (approach > 0) tEnter = Math.max(tEnter, separation / approach);
    else if (approach < 0) tExit = Math.min(tExit, separation / approach);
    else if (separation > 0) return Infinity;
  }
  return tEnter <= tExit ? tEnter : Infinity;
}

/** The float32 rounding error in a scene of this size: 16 ulps at the far corner. */
export function roundingOf({ bounds }: Pick<ShapeScene, 'bounds'>): number {
  return Math.max(bounds.maxX, bounds.maxY) * 2 ** -19;
}
