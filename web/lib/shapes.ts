// Shapes into the list of numbers that cpp/geometry/shape.h describes, and back.
import { asChoice, asNumber, asObject, asOptions, asVec2, lengthOf, type Options, refusal } from './checks.js';
import { convexPieces } from './convex-pieces.js';
import { ScreeError } from './errors.js';
import { simpleOutline } from './outline.js';
import { toCells, wordsFor, writeTiles } from './tiles.js';
import type { ShapeState, Vec2 } from './types.js';

const shapeTypes = ['circle', 'box', 'capsule', 'polygon', 'tiles'] as const;
const sizeKeys = [['radius'], ['width', 'height'], ['length', 'radius'], ['points'], ['columns', 'size', 'cells']];
const allKeys = sizeKeys.map((keys) => ['type', ...keys, 'x', 'y', 'angle']);
const headLength = 6;
const mostPoints = 4096;
const mostShapes = 1_048_576;
const farthest = 1e9;
/** An array can repeat one large shape until the host's own memory runs out, which no caller can catch. */
const mostInAll = { points: 4_194_304, tiles: 16_777_216 };

export const shapeExample = "a shape, such as { type: 'circle', radius: 1 }";

function asCoordinate(name: string, given: unknown): number {
  const value = asNumber(name, given);
  if (!Number.isFinite(value)) throw refusal(name, 'a finite number', value);
  if (Math.abs(value) > farthest) throw refusal(name, 'from -1e9 to 1e9', value, 'limit');
  return value;
}

function readPoints(name: string, given: unknown): Vec2[] {
  const length = lengthOf(name, given);
  const entries = given as ArrayLike<unknown>;
  const entryName = (i: number): string => `${name}[${String(i)}]`;
  const isFlat = typeof entries[0] !== 'object';
  const count = isFlat ? length / 2 : length;
  if (count > mostPoints) throw refusal(`the number of ${name}`, `at most ${String(mostPoints)}`, count, 'limit');
  if (!Number.isInteger(count)) throw refusal(`${name}.length`, 'even: an x and a y for each point', length);
  return Array.from({ length: count }, (_, i) => {
    if (isFlat) {
      return {
        x: asCoordinate(entryName(2 * i), entries[2 * i]),
        y: asCoordinate(entryName(2 * i + 1), entries[2 * i + 1]),
      };
    }
    const { x, y } = asVec2(entryName(i), entries[i]);
    return { x: asCoordinate(`${entryName(i)}.x`, x), y: asCoordinate(`${entryName(i)}.y`, y) };
  });
}

function writePolygon(name: string, shape: Options, words: number[]): void {
  const points = simpleOutline(`${name}.points`, readPoints(`${name}.points`, shape.points));
  const pieces = convexPieces(points);
  words.push(
    2 * points.length,
    pieces.reduce((sum, piece) => sum + 1 + piece.length, 0),
  );
  for (const { x, y } of points) words.push(x, y);
  for (const piece of pieces) words.push(piece.length, ...piece);
}

function writeShape(name: string, given: unknown, words: number[]): void {
  const kind = asChoice(`${name}.type`, asObject(name, given, shapeExample).type, shapeTypes);
  const shape = asOptions(name, given, allKeys[kind]);
  const { x = 0, y = 0, angle = 0 } = shape;
  words.push(kind, asNumber(`${name}.x`, x), asNumber(`${name}.y`, y), asNumber(`${name}.angle`, angle));
  if (shapeTypes[kind] === 'polygon' || shapeTypes[kind] === 'tiles') {
    (shapeTypes[kind] === 'tiles' ? writeTiles : writePolygon)(name, shape, words);
    return;
  }
  const [first, second = 0] = sizeKeys[kind].map((key) => asNumber(`${name}.${key}`, shape[key]));
  words.push(first, second);
}

/** Takes one shape or an array of them. */
export function readShapes(given: unknown): number[] {
  const words: number[] = [];
  if (!Array.isArray(given)) {
    writeShape('shape', given, words);
    return words;
  }
  const { length } = given;
  if (length === 0) throw new ScreeError('invalid-argument', 'shape must hold a shape, but is an empty array');
  if (length > mostShapes) throw refusal('shape.length', `at most ${String(mostShapes)}`, length, 'limit');
  const totals = { points: 0, tiles: 0 };
  for (let i = 0; i < length; i++) {
    const at = words.length;
    writeShape(`shape[${String(i)}]`, given[i], words);
    const type = shapeTypes[words[at]];
    const what = type === 'tiles' ? type : 'points';
    if (type === 'tiles') totals.tiles += words[at + 4] * words[at + 5];
    if (type === 'polygon') totals.points += words[at + 4] / 2;
    if (totals[what] > mostInAll[what]) {
      throw refusal(`the number of ${what} in all shapes`, `at most ${String(mostInAll[what])}`, totals[what], 'limit');
    }
  }
  return words;
}

export function toShapeStates(words: Float64Array): ShapeState[] {
  const shapes: ShapeState[] = [];
  for (let at = 0; at < words.length; at += headLength) {
    const type = shapeTypes[words[at]];
    const [x, y, angle] = [words[at + 1], words[at + 2], words[at + 3]];
    const [first, second] = [words[at + 4], words[at + 5]];
    if (type === 'circle') shapes.push({ type, radius: first, x, y, angle });
    else if (type === 'box') shapes.push({ type, width: first, height: second, x, y, angle });
    else if (type === 'capsule') shapes.push({ type, length: first, radius: second, x, y, angle });
    else if (type === 'tiles') {
      const cells = toCells(words.subarray(at + headLength + 1), first * second);
      shapes.push({ type, columns: first, size: words[at + headLength], cells, x, y, angle });
      at += 1 + wordsFor(cells.length);
    } else {
      shapes.push({ type, points: Array.from(words.subarray(at + headLength, at + headLength + first)), x, y, angle });
      at += first + second;
    }
  }
  return shapes;
}
