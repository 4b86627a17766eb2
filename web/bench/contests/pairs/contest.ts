import { formatNumber } from '../../../page/format.js';
import { scatter, type Scatter } from '../../../scenes/pairs.js';
import { forEachOverlap } from '../../overlaps.js';
import type { Contest, Trial } from '../contest.js';

export interface PairTrial extends Trial {
  /** Of the last step: two indices for each pair, in any order. */
  pairs(): Uint32Array;
}

type PairQuality = { pairs: number; missedPairs: number; extraPairs: number };

export const pairsContest: Contest<Scatter, PairTrial, PairQuality> = {
  about:
    'A step finds all overlapping pairs among circles in plain arrays, from nothing: copying in, building the index ' +
    'and copying out are timed. The pairs must be those of an exact test, each once.',
  perStep: 'to find the pairs',
  defaultPeer: 'flatbush',
  warmUpSteps: 10,
  makeScene: scatter,
  judge(scene, trial) {
    const keyOf = (a: number, b: number): number => Math.min(a, b) * scene.x.length + Math.max(a, b);
    const missed = new Set<number>();
    forEachOverlap(scene, (a, b) => missed.add(keyOf(a, b)));
    const found = trial.pairs();
    let extraPairs = 0;
    for (let i = 0; i < found.length; i += 2) if (!missed.delete(keyOf(found[i], found[i + 1]))) extraPairs++;
    return { pairs: found.length / 2, missedPairs: missed.size, extraPairs };
  },
  shortfalls: ({ missedPairs, extraPairs }) =>
    missedPairs + extraPairs > 0
      ? [`pairs: ${formatNumber(missedPairs)} missed, ${formatNumber(extraPairs)} extra`]
      : [],
  cells: ({ pairs, missedPairs, extraPairs }) => ({
    pairs: formatNumber(pairs),
    missed: formatNumber(missedPairs),
    extra: formatNumber(extraPairs),
  }),
};
