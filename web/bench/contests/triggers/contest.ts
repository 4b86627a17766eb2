import { formatNumber } from '../../../page/format.js';
import type { ShapeScene } from '../../../scenes/shape-scene.js';
import { triggers } from '../../../scenes/triggers.js';
import type { BodyStates } from '../../engines/engine.js';
import { forEachNearPair, roundingOf } from '../../geometry.js';
import { escapes, measureMotion } from '../../quality.js';
import type { Contest } from '../contest.js';
import { pairKey, type TriggerTrial } from './trial.js';

type EventQuality = {
  /** Since the first step. */
  events: number;
  /** A begin for a pair that had begun, or an end for one that had not. */
  unmatchedEvents: number;
  /** Summed over the checked steps: pairs that overlap, and pairs of which the events give the wrong idea. */
  checkedPairs: number;
  wrongPairs: number;
  escaped: number;
};

const checkedSteps = 10;

function checkPairs(scene: ShapeScene, states: BodyStates, begun: Set<number>, quality: EventQuality): void {
  const rounding = roundingOf(scene);
  let rightlyBegun = 0;
  forEachNearPair(scene, states, (a, b, depth) => {
    if (depth > 0) quality.checkedPairs++;
    if (!begun.has(pairKey(a, b))) quality.wrongPairs += Number(depth > rounding);
    else if (depth >= -rounding) rightlyBegun++;
  });
  quality.wrongPairs += begun.size - rightlyBegun;
}

/** Every event so far is replayed, so one that was lost or made up in the timed steps leaves its trace. */
function judge(scene: ShapeScene, trial: TriggerTrial): EventQuality {
  const quality = { events: 0, unmatchedEvents: 0, checkedPairs: 0, wrongPairs: 0, escaped: 0 };
  const begun = new Set<number>();
  const stepAndReplay = (): void => {
    trial.step();
    for (const { begins, pair } of trial.log.take()) {
      quality.events++;
      if (begins === begun.has(pair)) quality.unmatchedEvents++;
      if (begins) begun.add(pair);
      else begun.delete(pair);
    }
  };
  for (let step = 0; step < checkedSteps; step++) {
    // An engine may write into the arrays that it gave.
    const before = structuredClone(trial.read());
    stepAndReplay();
    checkPairs(scene, trial.eventsDescribe === 'start' ? before : trial.read(), begun, quality);
  }
  return { ...quality, escaped: measureMotion(scene, trial.read()).escaped };
}

export const triggersContest: Contest<ShapeScene, TriggerTrial, EventQuality> = {
  about:
    'Circles, squares and triangles drift through each other. A step includes reading its events, which must be ' +
    'those of an exact check, and reflecting the bodies at the edges.',
  warmUpSteps: 60,
  makeScene: triggers,
  judge,
  shortfalls: ({ wrongPairs, checkedPairs, unmatchedEvents, escaped }) => [
    ...(wrongPairs > 0
      ? [`its events are wrong about ${formatNumber(wrongPairs)} pairs, where ${formatNumber(checkedPairs)} overlap`]
      : []),
    ...(unmatchedEvents > 0 ? [`${formatNumber(unmatchedEvents)} begins and ends do not alternate`] : []),
    ...escapes({ escaped }),
  ],
  cells: ({ events, wrongPairs, checkedPairs, escaped }) => ({
    events: formatNumber(events),
    'wrong pairs': `${formatNumber(wrongPairs)} of ${formatNumber(checkedPairs)}`,
    escaped: formatNumber(escaped),
  }),
};
