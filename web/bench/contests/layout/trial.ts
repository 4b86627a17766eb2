import type { Scatter } from '../../../scenes/pairs.js';
import type { Trial } from '../contest.js';

/** After so many ticks the nodes are put back, or later ticks would find little left to do. */
export const ticksPerRound = 5;
/** Of the smaller radius. */
export const tolerance = 0.01;

export interface TickTrial extends Trial {
  /** The circles after one whole round from the start. */
  afterRound(): Scatter;
}

export interface SeparateTrial extends Trial {
  /** Of the last step. */
  result(): { circles: Scatter; iterations: number };
}
