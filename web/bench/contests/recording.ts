import type { WorldTrial } from '../engines/engine.js';

export interface RecordedTrial extends WorldTrial {
  record(): void;
  /** The positions at each record(). */
  frames: Float32Array[];
}

/** Only a copy is made between timed steps: judging them there would drive the engine's data out of the caches. */
export function recording(trial: WorldTrial): RecordedTrial {
  const frames: Float32Array[] = [];
  return { ...trial, frames, record: () => void frames.push(new Float32Array(trial.read().positions)) };
}

/** Throws if there is no step to judge, which would otherwise pass for a faultless run. */
export function recordedSteps({ frames }: RecordedTrial): { before: Float32Array; after: Float32Array }[] {
  if (frames.length < 2) throw new Error('no step was recorded');
  return frames.slice(1).map((after, step) => ({ before: frames[step], after }));
}
