import { mean } from 'd3-array';
import { formatNumber } from '../../../page/format.js';
import { drum, type DrumScene } from '../../../scenes/drum.js';
import type { BodyStates, WorldTrial } from '../../engines/engine.js';
import { forEachNearPair } from '../../geometry.js';
import { escapes, excess, minPairs } from '../../quality.js';
import type { Contest } from '../contest.js';

type Tumbling = {
  rmsSpeed: number;
  /** Relative to the drum: 0 for boxes that only ride round with it. */
  rmsSlip: number;
  /** The least that either may be. */
  leastSpeed: number;
  /** Centres outside the drum. */
  escaped: number;
};

/** `meanDepth` is in metres, among the `overlappingPairs` of boxes. */
type Depth = { meanDepth: number; overlappingPairs: number };

/** Low enough for the lull between two avalanches. */
const leastShareOfRimSpeed = 0.1;
const depthAllowance = 1.35;

function measureTumbling(
  { count, drum: { radius, spin } }: DrumScene,
  { positions, velocities }: BodyStates,
): Tumbling {
  let squaredSpeeds = 0;
  let squaredSlips = 0;
  let escaped = 0;
  for (let i = 0; i < count; i++) {
    const [x, y, vx, vy] = [positions[2 * i], positions[2 * i + 1], velocities[2 * i], velocities[2 * i + 1]];
    squaredSpeeds += vx ** 2 + vy ** 2;
    squaredSlips += (vx + spin * y) ** 2 + (vy - spin * x) ** 2;
    if (!(Math.hypot(x, y) <= radius)) escaped++;
  }
  const leastSpeed = leastShareOfRimSpeed * spin * radius;
  return { rmsSpeed: Math.sqrt(squaredSpeeds / count), rmsSlip: Math.sqrt(squaredSlips / count), leastSpeed, escaped };
}

function measureDepth(scene: DrumScene, states: BodyStates): Depth {
  const { radius } = scene.drum;
  const bounds = { minX: -radius, minY: -radius, maxX: radius, maxY: radius };
  const depths: number[] = [];
  forEachNearPair({ ...scene, bounds }, states, (_a, _b, depth) => {
    if (depth > 0) depths.push(depth);
  });
  return { meanDepth: mean(depths) ?? 0, overlappingPairs: depths.length };
}

function tooStill(what: string, speed: number, least: number): string[] {
  return speed >= least ? [] : [`${what} ${speed.toPrecision(3)} is below ${least.toPrecision(3)}`];
}

export const drumContest: Contest<DrumScene, WorldTrial, Tumbling & Depth> = {
  about:
    'Boxes fill 40% of a turning drum with four baffles. They must stay inside and keep tumbling, with little more ' +
    'overlap than in Box2D.',
  // With 2,000 boxes this is over half a turn, after which nothing is left of the starting lattice.
  warmUpSteps: 1440,
  makeScene: drum,
  judge(scene, trial) {
    const states = trial.read();
    return { ...measureDepth(scene, states), ...measureTumbling(scene, states) };
  },
  shortfalls(quality, { box2d }) {
    const found = [
      ...tooStill('RMS speed', quality.rmsSpeed, quality.leastSpeed),
      ...tooStill('RMS slip', quality.rmsSlip, quality.leastSpeed),
      ...escapes(quality),
    ];
    if (!box2d || Math.min(quality.overlappingPairs, box2d.overlappingPairs) < minPairs) return found;
    return [...found, ...excess('mean depth', quality.meanDepth, depthAllowance * box2d.meanDepth)];
  },
  cells: ({ meanDepth, rmsSpeed, rmsSlip, escaped }) => ({
    depth: meanDepth.toFixed(4),
    'RMS speed': formatNumber(rmsSpeed, 2),
    'RMS slip': formatNumber(rmsSlip, 2),
    escaped: formatNumber(escaped),
  }),
};
