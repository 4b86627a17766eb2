import type { Bounds } from 'scree2d';

/** The part of a World that the pure-JS engines have too. */
export interface Simulation {
  step(dt: number): void;
  readonly positions: Float32Array;
  readonly velocities: Float32Array;
  setVelocities(xy: Float32Array): void;
  broadPhaseCells(within: Bounds): Float32Array;
  stats(): { pairTests: number; contacts: number; ms: Record<string, number> };
}
