// The scenes of circles, which the demo shows too.
import { formatNumber } from '../../page/format.js';
import { makeScene, type Scene, type SceneName } from '../../scenes/index.js';
import type { WorldTrial } from '../engines/engine.js';
import { energyKept, energySteps, measureQuality, type Quality, shortfalls } from '../quality.js';
import type { Contest } from './contest.js';

function circleContest(name: SceneName, warmUpSteps: number, about: string): Contest<Scene, WorldTrial, Quality> {
  return {
    about,
    warmUpSteps,
    makeScene: (count, seed) => makeScene(name, count, seed),
    judge(scene, trial, runOn) {
      const quality = measureQuality(scene, trial.read());
      if (scene.gravity > 0) return quality;
      const stepsDone = runOn(energySteps);
      return { ...quality, energyKept: energyKept(scene, trial.read()), energySteps: stepsDone };
    },
    shortfalls: (quality, { box2d }) => shortfalls(name, quality, box2d),
    cells: (quality) => ({
      overlap: quality.meanOverlap.toFixed(3),
      worst: quality.worstOverlap.toFixed(2),
      ...(quality.energyKept === null
        ? { 'RMS speed': formatNumber(quality.rmsSpeed, 2) }
        : { 'energy kept': `${formatNumber(quality.energyKept, 4)} @${formatNumber(quality.energySteps)}` }),
      escaped: formatNumber(quality.escaped),
    }),
  };
}

export const circleContests = {
  gas: circleContest('gas', 60, 'Equal circles bounce about without gravity, and must keep their energy.'),
  sizes: circleContest('sizes', 60, 'Circles of radius 1 to 128 bounce about, and must keep their energy.'),
  pile: circleContest('pile', 480, 'Circles lie 50 deep, and must rest with little overlap.'),
  pile100: circleContest('pile100', 480, 'Circles lie 100 deep, and must rest as well as in Box2D.'),
  pile150: circleContest('pile150', 480, 'Circles lie 150 deep, and must rest as well as in Box2D.'),
};
