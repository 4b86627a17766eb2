// The cells of a tiles shape into bits, and back.
import { asNumber, lengthOf, type Options, refusal } from './checks.js';

const maxPerSide = 4096;
const cellsPerWord = 32;

interface Tiles {
  columns: number;
  rows: number;
  /** The cells, row by row, as bits. */
  words: number[];
}

export function readTiles(name: string, { columns: givenColumns, cells }: Options): Tiles {
  const columns = asNumber(`${name}.columns`, givenColumns);
  if (!Number.isInteger(columns) || columns < 1) throw refusal(`${name}.columns`, 'a whole number, 1 or more', columns);
  if (columns > maxPerSide) throw refusal(`${name}.columns`, `at most ${String(maxPerSide)}`, columns, 'limit');
  const count = lengthOf(`${name}.cells`, cells);
  const rows = count / columns;
  if (rows > maxPerSide) throw refusal(`the rows of ${name}.cells`, `at most ${String(maxPerSide)}`, rows, 'limit');
  if (!Number.isInteger(rows) || rows < 1) {
    throw refusal(`${name}.cells.length`, `one or more whole rows of ${String(columns)}`, count);
  }
  const words: number[] = [];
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
  return { columns, rows, words };
}

export function toCells(words: Float64Array, count: number): number[] {
  const cells: number[] = [];
  for (let i = 0; i < count; i++) cells.push((words[Math.floor(i / cellsPerWord)] >>> (i % cellsPerWord)) & 1);
  return cells;
}
