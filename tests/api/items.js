// Circles and boxes in plain arrays: seeded data, and what a plain loop over every pair says about it.
import { between, seededRandom } from '../../web/scenes/random.js';
import { times } from './figures.js';

export const area = (maxX, maxY) => ({ minX: 0, minY: 0, maxX, maxY });
export const normal = (random) => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

/** Columns from `make(random, i)`, which gives one item. */
export function itemsOf(seed, count, make) {
  const random = seededRandom(seed);
  const rows = times(count, (i) => make(random, i));
  return Object.fromEntries(Object.keys(rows[0]).map((key) => [key, rows.map((row) => row[key])]));
}

export const sizes = {
  circles: (random, unit = 1) => ({ radius: unit * between(random, 0.5, 1.5) }),
  boxes: (random, unit = 1) => ({ width: unit * between(random, 1, 4), height: unit * between(random, 0.5, 2) }),
};
export const kinds = Object.keys(sizes);

/** Items that would cover about a third of their square. */
export function scattered(kind, count, { seed = 1, unit = 1, offset = 0 } = {}) {
  const side = unit * Math.sqrt(10 * count);
  return itemsOf(seed, count, (random) => ({
    x: offset + side * random(),
    y: -offset + side * random(),
    ...sizes[kind](random, unit),
  }));
}

export const joined = (...crowds) =>
  Object.fromEntries(Object.keys(crowds[0]).map((key) => [key, crowds.flatMap((crowd) => crowd[key])]));

const entry = (column, i) => (typeof column === 'number' ? column : column[i]);

export function halfSize({ radius, width, height }, i) {
  return radius === undefined ? [entry(width, i) / 2, entry(height, i) / 2] : [entry(radius, i), entry(radius, i)];
}

function eachOverlap(items, padding, visit) {
  const { x, y, radius } = items;
  const halves = times(x.length, (i) => halfSize(items, i));
  for (let i = 0; i < x.length; i++) {
    for (let j = i + 1; j < x.length; j++) {
      const across = halves[i][0] + halves[j][0] + padding;
      const up = halves[i][1] + halves[j][1] + padding;
      const dx = Math.abs(x[i] - x[j]);
      const dy = Math.abs(y[i] - y[j]);
      if (dx >= across || dy >= up) continue;
      const depth = radius === undefined ? Math.min(across - dx, up - dy) : across - Math.hypot(dx, dy);
      if (depth > 0) visit(i, j, depth, Math.min(...halves[i], ...halves[j]));
    }
  }
}

export function brutePairs(items) {
  const pairs = [];
  eachOverlap(items, 0, (i, j) => pairs.push([i, j]));
  return pairs;
}

/** As a share of the smaller item's half size. */
export function worstOverlap(items, padding = 0) {
  let worst = 0;
  eachOverlap(items, padding, (i, j, depth, smallest) => (worst = Math.max(worst, depth / smallest)));
  return worst;
}

export function totalOverlap(items) {
  let total = 0;
  eachOverlap(items, 0, (i, j, depth) => (total += depth));
  return total;
}

export const sortedPairs = (flat) =>
  times(flat.length / 2, (k) => [flat[2 * k], flat[2 * k + 1]]).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
