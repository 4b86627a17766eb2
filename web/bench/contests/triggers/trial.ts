import type { ShapeScene } from '../../../scenes/shape-scene.js';
import type { WorldTrial } from '../../engines/engine.js';
import type { Start } from '../contest.js';

const maxBodies = 2 ** 20;

/** One number for a pair of body indices, in either order. */
export const pairKey = (a: number, b: number): number => Math.min(a, b) * maxBodies + Math.max(a, b);

/** Events as they are read. Noting one is timed, and so costs next to nothing; making sense of them is not. */
export class EventLog {
  /** A pair's key for a begin, and its negative for an end. */
  readonly #entries: number[] = [];

  note(begins: boolean, a: number, b: number): void {
    this.#entries.push(begins ? pairKey(a, b) : -pairKey(a, b));
  }

  /** Those since the last call. */
  take(): { begins: boolean; pair: number }[] {
    return this.#entries.splice(0).map((entry) => ({ begins: entry > 0, pair: Math.abs(entry) }));
  }
}

/** Its step() also reads the events into `log`, and reflects the bodies at the edges. */
export interface TriggerTrial extends WorldTrial {
  log: EventLog;
  /** Whether a step's events tell of the bodies as they stood before it, or after. */
  eventsDescribe: 'start' | 'end';
}

export type StartTriggers = Start<ShapeScene, TriggerTrial>;
