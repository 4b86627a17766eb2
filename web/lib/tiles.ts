// The cells of a tiles shape into bits, and back.
import { asNumber, lengthOf, type Options, refusal } from './checks.js';

const mostPerSide = 4096;
const cellsPerWord = 32;

export const wordsFor = (cellCount: number): number => Math.ceil(cellCount / cellsPerWord);

export function writeTiles(name: string, { columns: givenColumns, size, cells }: Options, words: number[]): void {
  const columns = asNumber(`${name}.columns`, givenColumns);
  if (!Number.isInteger(columns) || columns < 1) throw refusal(`${name}.columns`, 'a whole number, 1 or more', columns);
  if (columns > mostPerSide) throw refusal(`${name}.columns`, `at most ${String(mostPerSide)}`, columns, 'limit');
  const count = lengthOf(`${name}.cells`, cells);
  const rows = count / columns;
  if (rows > mostPerSide) throw refusal(`the rows of ${name}.cells`, `at most ${String(mostPerSide)}`, rows, 'limit');
  if (!Number.isInteger(rows) || rows < 1) {
    throw refusal(`${name}.cells.length`, `one or more whole rows of ${String(columns)}`, count);
  }
  words.push(columns, rows, asNumber(`${name}.size`, size));
  for (let first = 0; first < count; first += cellsPerWord) {
    let word = 0;
    for (let i = first; i < Math.min(first + cellsPerWord, count); i++) {
      const cell = (cells as ArrayLike<unknown>)[i];
      if (typeof cell !== 'number' || Number.isNaN(cell))
        throw refusal(`${name}.cells[${String(i)}]`, 'a number', cell);
      if (cell !== 0) word |= 1 << (i - first);
    }
    words.push(word >>> 0);
  }
}

export function toCells(words: Float64Array, count: number): number[] {
  const cells: number[] = [];
  for (let i = 0; i < count; i++) cells.push((words[Math.floor(i / cellsPerWord)] >>> (i % cellsPerWord)) & 1);
  return cells;
}
