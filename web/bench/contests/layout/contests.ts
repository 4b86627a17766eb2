import { formatNumber } from '../../../page/format.js';
import { scatter, type Scatter } from '../../../scenes/pairs.js';
import { measureOverlaps, type Overlaps } from '../../overlaps.js';
import { excess, minPairs } from '../../quality.js';
import type { Contest } from '../contest.js';
import { type SeparateTrial, ticksPerRound, type TickTrial, tolerance } from './trial.js';

const overlapAllowance = 1.25;
const burstCount = 12;
/** Above this, one run of d3 takes seconds. */
const maxCountForAllBursts = 20_000;
const fewBursts = 4;

export const ticksContest: Contest<Scatter, TickTrial, Overlaps> = {
  about:
    "A step is one tick of a d3 simulation whose only force is forceCollide, ours or d3's. The nodes are put back " +
    `after every ${formatNumber(ticksPerRound)} ticks, outside the timing. The overlap that is left by then may be at most ` +
    `${formatNumber(overlapAllowance)} times d3's. A burst is ${formatNumber(ticksPerRound)} ticks.`,
  perStep: 'a tick',
  defaultPeer: 'd3',
  warmUpSteps: ticksPerRound,
  schedule: () => ({ burstCount, stepsPerBurst: ticksPerRound }),
  makeScene: scatter,
  judge: (_, trial) => measureOverlaps(trial.afterRound()),
  shortfalls(own, { d3 }) {
    if (!d3) return [];
    const found = excess('total overlap', own.totalOverlap, overlapAllowance * d3.totalOverlap);
    if (Math.min(own.overlappingPairs, d3.overlappingPairs) < minPairs) return found;
    return [...found, ...excess('mean overlap', own.meanOverlap, overlapAllowance * d3.meanOverlap)];
  },
  cells: ({ overlappingPairs, totalOverlap, meanOverlap, worstOverlap }) => ({
    'pairs left': formatNumber(overlappingPairs),
    'total overlap': formatNumber(totalOverlap),
    mean: formatNumber(meanOverlap),
    worst: formatNumber(worstOverlap),
  }),
};

type Separation = { worstOverlap: number; iterations: number; meanMove: number };

export const separateContest: Contest<Scatter, SeparateTrial, Separation> = {
  about:
    `A step moves circles apart until no overlap is above ${formatNumber(tolerance)} of the smaller radius: one call of ` +
    'separate, or as many ticks as d3 needs, counted beforehand so that it pays for no check. A burst is one step, ' +
    `and above ${formatNumber(maxCountForAllBursts)} circles there are only ${formatNumber(fewBursts)}.`,
  perStep: 'to separate them',
  defaultPeer: 'd3',
  warmUpSteps: 1,
  schedule: (count) => ({ burstCount: count > maxCountForAllBursts ? fewBursts : burstCount, stepsPerBurst: 1 }),
  makeScene: scatter,
  judge(scene, trial) {
    const { circles, iterations } = trial.result();
    const moved = scene.x.reduce((sum, x, i) => sum + Math.hypot(circles.x[i] - x, circles.y[i] - scene.y[i]), 0);
    return { worstOverlap: measureOverlaps(circles).worstOverlap, iterations, meanMove: moved / scene.x.length };
  },
  shortfalls: ({ worstOverlap }) => excess('worst overlap', worstOverlap, tolerance),
  cells: ({ worstOverlap, iterations, meanMove }) => ({
    'worst overlap': formatNumber(worstOverlap),
    iterations: formatNumber(iterations),
    'mean move': formatNumber(meanMove),
  }),
};
