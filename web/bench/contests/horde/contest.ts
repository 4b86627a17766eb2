import { sum } from 'd3-array';
import type { Vec2 } from 'scree2d';
import { figure } from '../../../page/figure.js';
import { horde, type HordeScene } from '../../../scenes/horde.js';
import { escapes } from '../../quality.js';
import type { Contest } from '../contest.js';
import { recordedSteps } from '../recording.js';
import { Survey } from './survey.js';
import type { HordeTrial } from './trial.js';

type HordeQuality = {
  checkedSteps: number;
  /** These three count the walkers to which it happened in any of those steps. */
  inObstacles: number;
  escaped: number;
  /** Up or down; null for an engine without terrain. */
  forbiddenClimbs: number | null;
  /** On walkers, since the first step. It shows that the engines did like work, and has no limit. */
  bulletHits: number;
};

/** The positions of every timed step are kept for the judge: a kilobyte per walker and engine. */
const mostWalkers = 200_000;

function judge(scene: HordeScene, trial: HordeTrial): HordeQuality {
  const { minX, minY, maxX, maxY } = scene.bounds;
  const survey = new Survey(scene.level);
  const steps = recordedSteps(trial);
  const quality = { checkedSteps: steps.length, inObstacles: 0, escaped: 0, bulletHits: sum(trial.wounds) };
  let climbers = 0;
  for (let i = 0; i < scene.count; i++) {
    const centreIn = (frame: Float32Array): Vec2 => ({ x: frame[2 * i], y: frame[2 * i + 1] });
    const way = steps.map(({ after }) => centreIn(after));
    if (!way.every(({ x, y }) => x >= minX && x <= maxX && y >= minY && y <= maxY)) {
      quality.escaped++;
      continue;
    }
    if (way.some((centre) => survey.isInObstacle(centre))) quality.inObstacles++;
    if (!trial.hasTerrain) continue;
    const start = survey.placesAt(centreIn(steps[0].before));
    if (way.reduce((places, centre) => survey.follow(places, centre), start).length === 0) climbers++;
  }
  return { ...quality, forbiddenClimbs: trial.hasTerrain ? climbers : null };
}

export const hordeContest: Contest<HordeScene, HordeTrial, HordeQuality> = {
  about:
    'A whole frame of a game: walkers chase a player among obstacles and hills, under bullets and rays. None may enter ' +
    'an obstacle or cross a cliff. The peers get the level without its hills. The full scene has 20,000 walkers, and ' +
    'its long warm-up needs minutes of budget for a peer.',
  perStep: 'a frame',
  warmUpSteps: 1200,
  countFor: (bodies) => Math.min(bodies, mostWalkers),
  makeScene: horde,
  judge,
  shortfalls: ({ inObstacles, forbiddenClimbs, escaped }) => [
    ...(inObstacles > 0 ? [`${figure(inObstacles)} had their centre inside an obstacle`] : []),
    ...(forbiddenClimbs ? [`${figure(forbiddenClimbs)} crossed a cliff`] : []),
    ...escapes({ escaped }),
  ],
  cells: ({ inObstacles, forbiddenClimbs, escaped, bulletHits }) => ({
    'in obstacles': figure(inObstacles),
    'over cliffs': figure(forbiddenClimbs),
    escaped: figure(escaped),
    'bullet hits': figure(bulletHits),
  }),
};
