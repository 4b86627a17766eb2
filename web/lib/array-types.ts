// The part of the public API that works on plain arrays.
import type { Bounds } from './types.js';

/** A plain array or any typed array; a single number stands for every item. */
export type Column = ArrayLike<number> | number;

export interface Circles {
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  radius: Column;
}

/** Axis-aligned, with x and y at the centre. Items with both a radius and a width are an error. */
export interface Boxes {
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  width: Column;
  height: Column;
}

export interface SeparateOptions {
  /** The gap to leave between two items. */
  padding?: number;
  /** They hold whole items. */
  bounds?: Bounds;
  /** This coordinate stays exactly as it is, and items part along the other, ties by index. */
  lock?: 'x' | 'y';
  /** Entries that are true or non-zero do not move. */
  fixed?: ArrayLike<number | boolean>;
  /** Default 0.01. */
  tolerance?: number;
  /** By default from 20,000 for a few items down to 300 for very many. It stops sooner once nothing improves. */
  maxIterations?: number;
}

export interface SeparateResult {
  /** False too if two fixed items overlap, or an item is larger than the bounds. */
  converged: boolean;
  iterations: number;
  /** In the unit of `tolerance`. */
  maxOverlap: number;
}

/** What d3 knows of any node. */
export type SimulationNode = Partial<
  Record<'index' | 'x' | 'y' | 'vx' | 'vy', number> & Record<'fx' | 'fy', number | null>
>;

export type Accessor<Node> = (node: Node, i: number, nodes: Node[]) => number;

/** Satisfies d3's own ForceCollide type. */
export interface CollideForce<Node> {
  (alpha: number): void;
  initialize(nodes: Node[], random: () => number): void;
  radius(): Accessor<Node>;
  radius(radius: number | Accessor<Node>): this;
  strength(): number;
  strength(strength: number): this;
  iterations(): number;
  iterations(iterations: number): this;
}
