// Polygons that must come to rest: the mixed pile and the pyramid.
import { mean } from 'd3-array';
import { formatNumber } from '../../page/format.js';
import type { ShapeScene } from '../../scenes/shape-scene.js';
import { mixed, pyramid, pyramidBase, pyramidCount } from '../../scenes/stacks.js';
import type { BodyStates, WorldTrial } from '../engines/engine.js';
import { forEachNearPair } from '../geometry.js';
import { escapes, excess, maxRestingSpeed, measureMotion, minPairs } from '../quality.js';
import type { Contest } from './contest.js';

type Rest = { meanHeight: number; rmsSpeed: number; escaped: number };

function measureRest(scene: ShapeScene, states: BodyStates): Rest {
  const meanHeight = mean(scene.shapes.map((_, i) => states.positions[2 * i + 1] - scene.bounds.minY)) ?? NaN;
  return { meanHeight, ...measureMotion(scene, states) };
}

const restCells = ({ meanHeight, rmsSpeed, escaped }: Rest): Record<string, string> => ({
  'mean height': meanHeight.toFixed(2),
  'RMS speed': formatNumber(rmsSpeed, 2),
  escaped: formatNumber(escaped),
});

type Overlaps = {
  /** Depth over the smaller radius, among the `overlappingPairs` of circles. */
  meanOverlap: number;
  overlappingPairs: number;
  /** Among overlapping pairs of any shapes, in the scene's units. It is shown, and has no limit. */
  meanDepth: number;
};

function measureOverlaps(scene: ShapeScene, states: BodyStates): Overlaps {
  const { shapes, radius } = scene;
  const depths: number[] = [];
  const overlaps: number[] = [];
  forEachNearPair(scene, states, (a, b, depth) => {
    if (!(depth > 0)) return;
    depths.push(depth);
    if (shapes[a].type === 'circle' && shapes[b].type === 'circle') {
      overlaps.push(depth / Math.min(radius[a], radius[b]));
    }
  });
  return { meanOverlap: mean(overlaps) ?? 0, overlappingPairs: overlaps.length, meanDepth: mean(depths) ?? 0 };
}

export const mixedContest: Contest<ShapeScene, WorldTrial, Rest & Overlaps> = {
  about: 'Circles, squares and triangles lie 30 deep, and must rest as high as in Box2D, with little more overlap.',
  warmUpSteps: 480,
  makeScene: mixed,
  judge(scene, trial) {
    const states = trial.read();
    return { ...measureOverlaps(scene, states), ...measureRest(scene, states) };
  },
  shortfalls(quality, { box2d }) {
    const found = [...excess('RMS speed', quality.rmsSpeed, 0.05), ...escapes(quality)];
    if (!box2d) return found;
    if (!(Math.abs(quality.meanHeight / box2d.meanHeight - 1) <= 0.02)) {
      found.push(`mean height ${quality.meanHeight.toFixed(2)} is not within 2% of ${box2d.meanHeight.toFixed(2)}`);
    }
    if (Math.min(quality.overlappingPairs, box2d.overlappingPairs) >= minPairs) {
      found.push(...excess('mean overlap', quality.meanOverlap, 1.35 * box2d.meanOverlap));
    }
    return found;
  },
  cells: (quality) => ({
    overlap: quality.meanOverlap.toFixed(3),
    depth: quality.meanDepth.toFixed(4),
    ...restCells(quality),
  }),
};

/** 33.0 at a base of 100, where rigid boxes would have 33.5, and the same share of any other. */
function minStandingHeight(count: number): number {
  const rigid = (pyramidBase(count) - 1) / 3 + 0.5;
  return (33 * rigid) / 33.5;
}

export const pyramidContest: Contest<ShapeScene, WorldTrial, Rest & { leastHeight: number }> = {
  about: 'The largest full pyramid of boxes within the count, with at most 100 in its base, must stand still.',
  warmUpSteps: 480,
  countFor: pyramidCount,
  makeScene: pyramid,
  judge: (scene, trial) => ({ ...measureRest(scene, trial.read()), leastHeight: minStandingHeight(scene.count) }),
  shortfalls({ meanHeight, leastHeight, rmsSpeed, escaped }) {
    const fall = `it does not stand: mean height ${meanHeight.toFixed(2)} is below ${leastHeight.toFixed(2)}`;
    return [
      ...(meanHeight >= leastHeight ? [] : [fall]),
      ...excess('RMS speed', rmsSpeed, maxRestingSpeed),
      ...escapes({ escaped }),
    ];
  },
  cells: restCells,
};
