// Reading the parts of a plan from text, for flags and URLs alike.
import { readName, readNumber, SettingError } from '../page/readers.js';
import { type ContestName, contestNames } from './contests/index.js';
import { type EngineName, engineNames } from './engines/index.js';

export const minBodies = 10;
export const maxBodies = 1_000_000;
const maxListLength = 16;

function readList<Item>(what: string, text: string, readItem: (item: string) => Item): Item[] {
  const items = text.split(',');
  if (items.length > maxListLength) throw new SettingError(`${what} takes at most ${String(maxListLength)} entries`);
  return items.map((item) => readItem(item.trim()));
}

export const readScene = (text: string): ContestName => readName('scene', text, contestNames);
export const readScenes = (text: string): ContestName[] => [...new Set(readList('scene', text, readScene))];
export const readBudget = (text: string): number => readNumber('budget', text, 0.1, 86_400, false);

export function readEngines(text: string, names = engineNames): EngineName[] {
  return readList('engines', text, (item) => readName('each of engines', item, names));
}

/** Ascending, so that each size tells what the next will cost. */
export function readBodies(text: string): number[] {
  const counts = readList('bodies', text, (item) => readNumber('each of bodies', item, minBodies, maxBodies));
  return [...new Set(counts)].sort((a, b) => a - b);
}
