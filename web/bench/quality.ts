// Whether a time was bought with worse physics. All of it is computed from positions and velocities alone.
import { TypedGrid } from '../js-engines/typed-grid.js';
import type { Scene, SceneName } from '../scenes/index.js';
import type { BodyStates } from './engines/engine.js';

export type Quality = {
  /** Depth over the smaller radius, among the pairs that overlap after the timed steps. */
  meanOverlap: number;
  worstOverlap: number;
  overlappingPairs: number;
  rmsSpeed: number;
  /** Centres outside the walls. */
  escaped: number;
  /** Kinetic energy over that at the start, after `energySteps` steps; null in a scene with gravity. */
  energyKept: number | null;
  energySteps: number | null;
};

export const energySteps = 600;
/** A mean over fewer pairs than this says more about chance than about the engine. */
export const minPairs = 30;
export const maxRestingSpeed = 0.01; // m/s

export function measureMotion(
  { bounds, count }: Scene,
  { positions, velocities }: BodyStates,
): Pick<Quality, 'rmsSpeed' | 'escaped'> {
  let squaredSpeeds = 0;
  let escaped = 0;
  for (let i = 0; i < count; i++) {
    const x = positions[2 * i];
    const y = positions[2 * i + 1];
    squaredSpeeds += velocities[2 * i] ** 2 + velocities[2 * i + 1] ** 2;
    if (!(x >= bounds.minX && x <= bounds.maxX && y >= bounds.minY && y <= bounds.maxY)) escaped++;
  }
  return { rmsSpeed: Math.sqrt(squaredSpeeds / count), escaped };
}

export function measureQuality(scene: Scene, { positions, velocities }: BodyStates): Quality {
  const { radius, bounds } = scene;
  const x = (i: number): number => positions[2 * i];
  const y = (i: number): number => positions[2 * i + 1];
  const grid = new TypedGrid(radius, bounds);
  grid.findPairs(grid.pack(x, y, radius));

  let overlapSum = 0;
  let worstOverlap = 0;
  for (let pair = 0; pair < grid.pairCount; pair++) {
    const [a, b] = grid.pairs.subarray(2 * pair, 2 * pair + 2);
    const overlap = (radius[a] + radius[b] - Math.hypot(x(a) - x(b), y(a) - y(b))) / Math.min(radius[a], radius[b]);
    overlapSum += overlap;
    worstOverlap = Math.max(worstOverlap, overlap);
  }
  return {
    meanOverlap: overlapSum / Math.max(grid.pairCount, 1),
    worstOverlap,
    overlappingPairs: grid.pairCount,
    ...measureMotion(scene, { positions, velocities }),
    energyKept: null,
    energySteps: null,
  };
}

export function energyKept({ radius, vx, vy }: Scene, { velocities }: BodyStates): number {
  let before = 0;
  let after = 0;
  radius.forEach((r, i) => {
    before += r * r * (vx[i] ** 2 + vy[i] ** 2);
    after += r * r * (velocities[2 * i] ** 2 + velocities[2 * i + 1] ** 2);
  });
  return after / before;
}

/** This and the next give a shortfall in words, or none. */
export function excess(what: string, value: number, limit: number): string[] {
  return value <= limit ? [] : [`${what} ${value.toPrecision(3)} is above ${limit.toPrecision(3)}`];
}

export function escapes({ escaped }: { escaped: number }): string[] {
  return escaped > 0 ? [`${String(escaped)} escaped`] : [];
}

type Limits = Partial<Record<'meanOverlap' | 'worstOverlap' | 'rmsSpeed', number>>;
const limitNames = { meanOverlap: 'mean overlap', worstOverlap: 'worst overlap', rmsSpeed: 'RMS speed' };

/**
 * Box2D's mean overlap in `sizes`, pooled over every tenth step from 180 to 600 of 10,000 bodies with seeds 1 to 3
 * (1,953 pairs). One step alone often has under 10 pairs.
 */
const box2dPooledSizesOverlap = 0.14;

/** Some limits are set by Box2D in the same run, and apply only with it. */
function limitsOf(scene: SceneName, box2d: Quality | undefined): Limits {
  switch (scene) {
    case 'gas':
      return { meanOverlap: 0.09 };
    case 'pile':
      return { meanOverlap: 0.025, worstOverlap: 0.25, rmsSpeed: maxRestingSpeed };
    case 'sizes':
      if (!box2d) return {};
      return { meanOverlap: 1.35 * (box2d.overlappingPairs >= minPairs ? box2d.meanOverlap : box2dPooledSizesOverlap) };
    case 'pile100':
    case 'pile150':
      return box2d ? { ...box2d, rmsSpeed: Math.max(box2d.rmsSpeed, maxRestingSpeed) } : {};
  }
}

/** Each way in which the quality of a scene of circles falls short, in words. */
export function shortfalls(scene: SceneName, quality: Quality, box2d?: Quality): string[] {
  const limits = limitsOf(scene, box2d);
  // A mean over few pairs is noisy, so they are allowed the total overlap of `minPairs` pairs at the limit.
  const fewPairsFactor = Math.max(minPairs / Math.max(quality.overlappingPairs, 1), 1);
  const found: string[] = [];
  for (const key of ['meanOverlap', 'worstOverlap', 'rmsSpeed'] as const) {
    const limit = limits[key];
    if (limit === undefined) continue;
    found.push(...excess(limitNames[key], quality[key], key === 'meanOverlap' ? limit * fewPairsFactor : limit));
  }
  if (quality.energyKept !== null && !(Math.abs(quality.energyKept - 1) <= 0.02)) {
    found.push(`energy is ${(100 * quality.energyKept).toFixed(1)}% of what it was, not within 2%`);
  }
  return [...found, ...escapes(quality)];
}
