import { formatNumber } from '../../../page/format.js';
import { cloth, clothPitch, type ClothScene, clothSide } from '../../../scenes/cloth.js';
import type { Contest } from '../contest.js';
import { recordedSteps, type RecordedTrial } from '../recording.js';

/** `worstStretch` is a share of the length, of any link after any of the `checkedSteps`. */
type Stretch = { worstStretch: number; checkedSteps: number };

const maxStretch = 0.04; // of the rest length
const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;

export const clothContest: Contest<ClothScene, RecordedTrial, Stretch> = {
  about:
    'The largest square of circles within the count, at most 100 by 100, hangs from its top row, each on rods to its ' +
    'neighbours. No rod may stretch by more than 4%.',
  warmUpSteps: 240,
  countFor: (bodies) => clothSide(bodies) ** 2,
  makeScene: cloth,
  judge({ links }, trial) {
    const steps = recordedSteps(trial);
    let longest = 0;
    for (const { after } of steps) {
      for (const [a, b] of links) {
        longest = Math.max(longest, Math.hypot(after[2 * a] - after[2 * b], after[2 * a + 1] - after[2 * b + 1]));
      }
    }
    return { worstStretch: longest / clothPitch - 1, checkedSteps: steps.length };
  },
  shortfalls: ({ worstStretch }) =>
    worstStretch <= maxStretch ? [] : [`a link stretches by ${percent(worstStretch)}, which is more than 4%`],
  cells: ({ worstStretch, checkedSteps }) => ({
    'worst stretch': percent(worstStretch),
    'in steps': formatNumber(checkedSteps),
  }),
};
