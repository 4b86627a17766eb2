import Flatbush from 'flatbush';
import type { Scatter } from '../../../scenes/pairs.js';
import type { PairTrial } from './contest.js';

/** Indexes the centres, so that each circle need only search to its right. */
function findPairs({ x, y, radius }: Scatter): Uint32Array {
  const index = new Flatbush(x.length);
  let largest = 0;
  for (let i = 0; i < x.length; i++) {
    index.add(x[i], y[i]);
    largest = Math.max(largest, radius[i]);
  }
  index.finish();

  const pairs: number[] = [];
  let a = 0;
  // It keeps the pairs itself and accepts nothing, so no list of candidates is filled.
  const test = (b: number, bx: number, by: number): boolean => {
    const dx = bx - x[a];
    const dy = by - y[a];
    if (dx === 0 && b <= a) return false;
    const reach = radius[a] + radius[b];
    if (dx * dx + dy * dy < reach * reach) pairs.push(a, b);
    return false;
  };
  // A search for everything gives the tree's own order, in which one search finds the last one's nodes in the cache.
  for (a of index.search(-Infinity, -Infinity, Infinity, Infinity)) {
    const reach = radius[a] + largest;
    index.search(x[a], y[a] - reach, x[a] + reach, y[a] + reach, test);
  }
  return new Uint32Array(pairs);
}

export function startFlatbush(scene: Scatter): PairTrial {
  let pairs: Uint32Array = new Uint32Array(0);
  return {
    step() {
      pairs = findPairs(scene);
    },
    pairs: () => pairs,
    dispose: () => undefined,
  };
}
