// A grid of cells as few rectangles and sides. Both are x0, y0, x1, y1, counted in cells.

export type Span = [number, number, number, number];

interface Tiles {
  columns: number;
  cells: ArrayLike<number>;
}

/** The start and end of each stretch of 0 to `length` where `holds` does. */
function runsOf(length: number, holds: (place: number) => boolean): [number, number][] {
  const runs: [number, number][] = [];
  for (let end = 0; end < length; end++) {
    const start = end;
    while (end < length && holds(end)) end++;
    if (end > start) runs.push([start, end]);
  }
  return runs;
}

/** Each run of a row is one rectangle, which grows while the next rows have the same run. */
export function solidRectangles({ columns, cells }: Tiles): Span[] {
  const rectangles: Span[] = [];
  const lastByStart = new Map<number, Span>();
  for (let y = 0; y < cells.length / columns; y++) {
    for (const [start, end] of runsOf(columns, (x) => cells[y * columns + x] !== 0)) {
      const last = lastByStart.get(start);
      if (last?.[2] === end && last[3] === y) {
        last[3]++;
        continue;
      }
      const rectangle: Span = [start, y, end, y + 1];
      rectangles.push(rectangle);
      lastByStart.set(start, rectangle);
    }
  }
  return rectangles;
}

/** Only where solid meets empty, so that no seam shows. */
export function outerSides({ columns, cells }: Tiles): Span[] {
  const rows = cells.length / columns;
  const isSolid = (x: number, y: number): boolean =>
    x >= 0 && x < columns && y >= 0 && y < rows && cells[y * columns + x] !== 0;
  const sides: Span[] = [];
  for (let y = 0; y <= rows; y++) {
    for (const [start, end] of runsOf(columns, (x) => isSolid(x, y - 1) !== isSolid(x, y)))
      sides.push([start, y, end, y]);
  }
  for (let x = 0; x <= columns; x++) {
    for (const [start, end] of runsOf(rows, (y) => isSolid(x - 1, y) !== isSolid(x, y))) sides.push([x, start, x, end]);
  }
  return sides;
}
