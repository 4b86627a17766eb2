// Geometry by brute force, in doubles. A shape is a core (a point, a segment or an outline) grown by a radius.
export function placed([px, py], { x = 0, y = 0, angle = 0 }) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [x + cos * px - sin * py, y + sin * px + cos * py];
}

export const pairsOf = (flat) => Array.from({ length: flat.length / 2 }, (_, i) => [flat[2 * i], flat[2 * i + 1]]);
const edgesOf = (points) => points.map((point, i) => [point, points[(i + 1) % points.length]]);
const turn = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

function ownPoints({ type, length, width, height, points }) {
  if (type === 'circle') return [[0, 0]];
  if (type === 'capsule') return pairsOf([-length / 2, 0, length / 2, 0]);
  if (type === 'polygon') return pairsOf(points);
  return pairsOf([-1, -1, 1, -1, 1, 1, -1, 1]).map(([x, y]) => [(x * width) / 2, (y * height) / 2]);
}

export const core = (points, radius = 0) => ({ points, radius, edges: edgesOf(points) });

/** Of anything with a shape, x, y and angle. */
export function coresOf(body) {
  const inWorld = (shape) => ownPoints(shape).map((point) => placed(placed(point, shape), body));
  return [body.shape].flat().map((shape) => core(inWorld(shape), shape.radius));
}

function toSegment(point, a, b) {
  const ex = b[0] - a[0];
  const ey = b[1] - a[1];
  const px = point[0] - a[0];
  const py = point[1] - a[1];
  const along = Math.min(Math.max((px * ex + py * ey) / (ex * ex + ey * ey || 1), 0), 1);
  return Math.sqrt((px - along * ex) ** 2 + (py - along * ey) ** 2);
}

function toCore({ edges }, point) {
  let distance = Infinity;
  let isInside = false;
  for (const [a, b] of edges) {
    distance = Math.min(distance, toSegment(point, a, b));
    if (a[1] > point[1] !== b[1] > point[1] && turn(a, b, point) > 0 === b[1] > a[1]) isInside = !isInside;
  }
  return isInside && edges.length > 2 ? -distance : distance;
}

/** Negative inside. */
export const distanceTo = (cores, point) => Math.min(...cores.map((each) => toCore(each, point) - each.radius));

function betweenCores(p, q) {
  let gap = Infinity;
  for (const point of p.points) gap = Math.min(gap, toCore(q, point));
  for (const point of q.points) gap = Math.min(gap, toCore(p, point));
  for (const [a, b] of p.edges) {
    for (const [c, d] of q.edges) {
      if (turn(a, b, c) * turn(a, b, d) >= 0 || turn(c, d, a) * turn(c, d, b) >= 0) continue;
      gap = Math.min(gap, -Math.min(toSegment(a, c, d), toSegment(b, c, d), toSegment(c, a, b), toSegment(d, a, b)));
    }
  }
  return gap - p.radius - q.radius;
}

/** The distance if they are apart. Otherwise negative, and near 0 if they barely overlap. */
export const gapBetween = (ps, qs) => Math.min(...ps.flatMap((p) => qs.map((q) => betweenCores(p, q))));

/** The shortest share of the way whose swept circle meets the cores, or Infinity. */
export function firstFraction(cores, from, to, radius) {
  const meetsBy = (t) => {
    const end = [from[0] + t * (to[0] - from[0]), from[1] + t * (to[1] - from[1])];
    return gapBetween(cores, [core([from, end], radius)]) <= 0;
  };
  if (!meetsBy(1)) return Infinity;
  if (meetsBy(0)) return 0;
  let [low, high] = [0, 1];
  while (high - low > 1e-7) {
    if (meetsBy((low + high) / 2)) high = (low + high) / 2;
    else low = (low + high) / 2;
  }
  return high;
}

export function boxOf(cores) {
  const least = (axis, sign) => Math.min(...cores.flatMap((c) => c.points.map((p) => sign * p[axis] - c.radius)));
  return [least(0, 1), least(1, 1), -least(0, -1), -least(1, -1)];
}

/** Round ends become many short edges. */
function outlineOf({ points, radius }) {
  if (radius === 0) return points;
  const [a, b = a] = points;
  const start = Math.atan2(b[1] - a[1], b[0] - a[0]) + Math.PI / 2;
  const half = ([x, y], from) =>
    Array.from({ length: 2001 }, (_, i) => placed([radius, 0], { x, y, angle: from + (Math.PI * i) / 2000 }));
  return [...half(a, start), ...half(b, start + Math.PI)];
}

/** At density 1, by Green's theorem. */
export function massOf(cores) {
  let [mass, x, y, second] = [0, 0, 0, 0];
  for (const edges of cores.map(outlineOf).map(edgesOf)) {
    const sign = Math.sign(edges.reduce((sum, [a, b]) => sum + turn([0, 0], a, b), 0));
    for (const [[ax, ay], [bx, by]] of edges) {
      const area = (sign * (ax * by - ay * bx)) / 2;
      mass += area;
      x += (area * (ax + bx)) / 3;
      y += (area * (ay + by)) / 3;
      second += (area * (ax * ax + ax * bx + bx * bx + ay * ay + ay * by + by * by)) / 6;
    }
  }
  return { mass, centerX: x / mass, centerY: y / mass, inertia: second - (x * x + y * y) / mass };
}
