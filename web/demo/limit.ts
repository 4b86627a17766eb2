import { maxBodies, minBodies } from './settings.js';

const frameMs = 1000 / 60;
const firstCount = 4000;
/** The answer is within this factor of a count that did not fit. */
const precision = 1.12;
const maxGrowthFactor = 4;

const rounded = (count: number): number => Number(count.toPrecision(2));

/**
 * The most bodies whose step fits a 60 Hz frame, or 0 if none does. `timeStep` gives the milliseconds of a step at a
 * count, or undefined if the engine fails there.
 */
export async function findLimit(timeStep: (count: number) => Promise<number | undefined>): Promise<number> {
  let fits = 0;
  let tooMany = Infinity;
  let count = firstCount;
  for (;;) {
    const ms = (await timeStep(count)) ?? Infinity;
    if (ms <= frameMs) fits = count;
    else tooMany = count;
    if (fits === maxBodies || tooMany === minBodies || tooMany <= fits * precision) return fits;

    // Time is close to proportional to the count. The guess stays clear of both ends, so that the range shrinks.
    const guess = count * Math.min(Math.max(frameMs / ms, 1 / maxGrowthFactor), maxGrowthFactor);
    const inside = Math.min(Math.max(guess, fits * 1.1), tooMany / 1.1);
    count = rounded(tooMany < fits * 1.25 ? Math.sqrt(fits * tooMany) : inside);
    count = Math.min(Math.max(count, minBodies), maxBodies);
    if (count <= fits || count >= tooMany) return fits;
  }
}
