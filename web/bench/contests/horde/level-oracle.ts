// Where a walker may be and go on a level, in doubles. It judges the engines, and so shares no code with any of them.
import type { Vec2 } from 'scree2d';
import type { HordeLevel, LevelPiece, TerrainPiece } from '../../../scenes/horde-level.js';
import { type Edge, place, raycastFraction, roundingOf, signedDistance, type WorldShape } from '../../geometry.js';

const cellSizeMetres = 4;
/** A detour may stray this far from the middle of the straight path, or by its length if that is more. */
const minDetourMetres = 0.05;
/** Detours bend at the points of a square lattice with this many on either side of the middle. */
const waypointsPerSide = 5;

const unitDirections = Array.from({ length: 16 }, (_, i) => ({
  x: Math.cos((i * Math.PI) / 8),
  y: Math.sin((i * Math.PI) / 8),
}));

/** With the edges moved out by `margin`. */
function contains(edges: Edge[], { x, y }: Vec2, margin = 0): boolean {
  return edges.every((edge) => signedDistance(edge, x, y) <= margin);
}

/** The pieces in the world, each listed in every cell that its box covers. */
class PieceGrid<Piece extends LevelPiece> {
  readonly #cells: { piece: Piece; placed: WorldShape }[][];
  readonly #columns: number;

  constructor(pieces: Piece[], side: number) {
    this.#columns = Math.ceil(side / cellSizeMetres);
    this.#cells = Array.from({ length: this.#columns ** 2 }, () => []);
    for (const piece of pieces) {
      const entry = { piece, placed: place(piece.shape, piece.x, piece.y, piece.angle) };
      const [xs, ys] = [entry.placed.edges.map(({ x }) => x), entry.placed.edges.map(({ y }) => y)];
      const low = { x: Math.min(...xs), y: Math.min(...ys) };
      const high = { x: Math.max(...xs), y: Math.max(...ys) };
      for (const cell of this.#cellsOver(low, high)) cell.push(entry);
    }
  }

  #lineOf(at: number): number {
    return Math.min(Math.max(Math.floor(at / cellSizeMetres), 0), this.#columns - 1);
  }

  #cellsOver(a: Vec2, b: Vec2) {
    const [left, right] = [this.#lineOf(Math.min(a.x, b.x)), this.#lineOf(Math.max(a.x, b.x))];
    const cells = [];
    for (let row = this.#lineOf(Math.min(a.y, b.y)); row <= this.#lineOf(Math.max(a.y, b.y)); row++) {
      for (let column = left; column <= right; column++) cells.push(this.#cells[row * this.#columns + column]);
    }
    return cells;
  }

  /** All that may meet the box between two points, some more than once. */
  near(a: Vec2, b = a) {
    const cells = this.#cellsOver(a, b);
    return cells.length === 1 ? cells[0] : cells.flat();
  }
}

export class LevelOracle {
  readonly #obstacles: PieceGrid<LevelPiece>;
  readonly #terrain: PieceGrid<TerrainPiece>;
  readonly #maxStep: number;
  readonly #rounding: number;

  constructor({ bounds, obstacles, terrain, maxStep }: HordeLevel) {
    this.#obstacles = new PieceGrid(obstacles, bounds.maxX);
    this.#terrain = new PieceGrid(terrain, bounds.maxX);
    this.#maxStep = maxStep;
    this.#rounding = roundingOf({ bounds });
  }

  isInObstacle(point: Vec2): boolean {
    return this.#obstacles.near(point).some(({ placed }) => contains(placed.edges, point));
  }

  elevationAt(point: Vec2): number {
    let highest = 0;
    for (const { piece, placed } of this.#terrain.near(point)) {
      if (piece.elevation > highest && contains(placed.edges, point)) highest = piece.elevation;
    }
    return highest;
  }

  /** The height is read between each two edges on the path, so several steps in a row are no cliff. */
  #hasStraightPath(from: Vec2, to: Vec2): boolean {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const crossings = new Set<number>();
    for (const { placed } of this.#terrain.near(from, to)) {
      const enters = raycastFraction(placed, from.x, from.y, dx, dy);
      if (enters === Infinity) continue;
      for (const at of [enters, 1 - raycastFraction(placed, to.x, to.y, -dx, -dy)])
        if (at > 0 && at < 1) crossings.add(at);
    }
    const cuts = [...crossings].sort((a, b) => a - b);
    const between = cuts.slice(1).map((end, i) => {
      const middle = (cuts[i] + end) / 2;
      return { x: from.x + middle * dx, y: from.y + middle * dy };
    });
    const heights = [from, ...between, to].map((point) => this.elevationAt(point));
    return heights.slice(1).every((height, i) => Math.abs(height - heights[i]) <= this.#maxStep);
  }

  /** A walker that slides along an edge does not go straight. */
  #hasDetour(from: Vec2, to: Vec2): boolean {
    const pitch = Math.max(Math.hypot(to.x - from.x, to.y - from.y), minDetourMetres) / waypointsPerSide;
    const offsets = Array.from({ length: 2 * waypointsPerSide + 1 }, (_, i) => (i - waypointsPerSide) * pitch);
    const unreached = new Set(
      offsets.flatMap((dx) => offsets.map((dy) => ({ x: (from.x + to.x) / 2 + dx, y: (from.y + to.y) / 2 + dy }))),
    );
    const reached = [from];
    for (const start of reached) {
      for (const waypoint of unreached) {
        if (!this.#hasStraightPath(start, waypoint)) continue;
        if (this.#hasStraightPath(waypoint, to)) return true;
        unreached.delete(waypoint);
        reached.push(waypoint);
      }
    }
    return false;
  }

  /** A point within rounding of an edge may be on either side of it, and gives a place nearby at each height. */
  placesAt(point: Vec2): Vec2[] {
    const rounding = this.#rounding;
    const isOnEdge = this.#terrain
      .near(point)
      .some(({ placed }) => contains(placed.edges, point, rounding) && !contains(placed.edges, point, -rounding));
    if (!isOnEdge) return [point];
    const around = unitDirections.map(({ x, y }) => ({ x: point.x + 2 * rounding * x, y: point.y + 2 * rounding * y }));
    return [...new Map([...around, point].map((place) => [this.elevationAt(place), place])).values()];
  }

  /**
   * The places at `to` that one step can reach from any of `starts`; none if it crossed a cliff. They are the next
   * step's starts, so a walker cannot creep over by pausing on the edge.
   */
  follow(starts: Vec2[], to: Vec2): Vec2[] {
    const ends = this.placesAt(to);
    const reaches = (start: Vec2, end: Vec2): boolean =>
      this.#hasStraightPath(start, end) ||
      // The search is long when it fails, so it is made first only where no cliff lies between the two heights.
      (Math.abs(this.elevationAt(start) - this.elevationAt(end)) <= this.#maxStep && this.#hasDetour(start, end));
    const reached = ends.filter((end) => starts.some((start) => reaches(start, end)));
    return reached.length > 0 ? reached : ends.filter((end) => starts.some((start) => this.#hasDetour(start, end)));
  }
}
