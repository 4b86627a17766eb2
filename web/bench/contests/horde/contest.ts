import { sum } from 'd3-array';
import type { Vec2 } from 'scree2d';
import { formatNumber } from '../../../page/format.js';
import { horde, type HordeScene } from '../../../scenes/horde.js';
import { escapes } from '../../quality.js';
import type { Contest } from '../contest.js';
import { recordedSteps } from '../recording.js';
import { LevelOracle } from './level-oracle.js';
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
const maxWalkers = 200_000;

function judge(scene: HordeScene, trial: HordeTrial): HordeQuality {
  const { minX, minY, maxX, maxY } = scene.bounds;
  const oracle = new LevelOracle(scene.level);
  const steps = recordedSteps(trial);
  const quality = { checkedSteps: steps.length, inObstacles: 0, escaped: 0, bulletHits: sum(trial.hitCounts) };
  let climbers = 0;
  for (let i = 0; i < scene.count; i++) {
    const centreIn = (frame: Float32Array): Vec2 => ({ x: frame[2 * i], y: frame[2 * i + 1] });
    const path = steps.map(({ after }) => centreIn(after));
    if (!path.every(({ x, y }) => x >= minX && x <= maxX && y >= minY && y <= maxY)) {
      quality.escaped++;
      continue;
    }
    if (path.some((centre) => oracle.isInObstacle(centre))) quality.inObstacles++;
    if (!trial.hasTerrain) continue;
    const start = oracle.placesAt(centreIn(steps[0].before));
    if (path.reduce((places, centre) => oracle.follow(places, centre), start).length === 0) climbers++;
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
  countFor: (bodies) => Math.min(bodies, maxWalkers),
  makeScene: horde,
  judge,
  shortfalls: ({ inObstacles, forbiddenClimbs, escaped }) => [
    ...(inObstacles > 0 ? [`${formatNumber(inObstacles)} had their centre inside an obstacle`] : []),
    ...(forbiddenClimbs ? [`${formatNumber(forbiddenClimbs)} crossed a cliff`] : []),
    ...escapes({ escaped }),
  ],
  cells: ({ inObstacles, forbiddenClimbs, escaped, bulletHits }) => ({
    'in obstacles': formatNumber(inObstacles),
    'over cliffs': formatNumber(forbiddenClimbs),
    escaped: formatNumber(escaped),
    'bullet hits': formatNumber(bulletHits),
  }),
};
