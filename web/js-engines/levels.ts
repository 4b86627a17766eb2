import type { Bounds } from 'scree2d';

/** The cells for bodies of similar size, over the whole world and a border of empty ones. */
export class Level {
  readonly perUnit: number;
  readonly columns: number;
  readonly rows: number;
  readonly left: number;
  readonly bottom: number;

  constructor(
    readonly maxRadius: number,
    readonly size: number,
    bounds: Bounds,
    /** The number of the level's first cell among those of all levels. */
    readonly firstCell: number,
  ) {
    this.perUnit = 1 / size;
    this.columns = Math.ceil((bounds.maxX - bounds.minX) / size) + 2;
    this.rows = Math.ceil((bounds.maxY - bounds.minY) / size) + 2;
    this.left = bounds.minX - size;
    this.bottom = bounds.minY - size;
  }

  get endCell(): number {
    return this.firstCell + this.columns * this.rows;
  }

  /** Whatever lies outside counts as in the nearest cell inside. */
  column(x: number): number {
    return Math.max(1, Math.min(((x - this.left) * this.perUnit) | 0, this.columns - 2));
  }

  row(y: number): number {
    return Math.max(1, Math.min(((y - this.bottom) * this.perUnit) | 0, this.rows - 2));
  }

  cell(x: number, y: number): number {
    return this.firstCell + this.row(y) * this.columns + this.column(x);
  }
}

export interface Levels {
  /** From small to large. */
  levels: Level[];
  /** Per body. */
  levelOf: Uint8Array;
  cellCount: number;
}

const ratioPerLevel = 4;

/** One cell size for all would be set by the largest body. Cells are widened until they hold `perCell` on average. */
export function planLevels(radii: Float32Array, bounds: Bounds, perCell: number): Levels {
  const smallest = radii.reduce((min, radius) => Math.min(min, radius), Infinity);
  const ranks = Uint8Array.from(radii, (radius) =>
    Math.max(0, Math.ceil(Math.log2(radius / smallest) / Math.log2(ratioPerLevel)) - 1),
  );
  const used = [...new Set(ranks)].sort((a, b) => a - b);
  const area = (bounds.maxX - bounds.minX) * (bounds.maxY - bounds.minY);
  const levels: Level[] = [];
  let cellCount = 0;
  for (const rank of used) {
    const members = radii.filter((_, i) => ranks[i] === rank);
    const maxRadius = members.reduce((max, radius) => Math.max(max, radius), 0);
    const size = Math.max(2 * maxRadius, Math.sqrt((perCell * area) / members.length));
    const level = new Level(maxRadius, size, bounds, cellCount);
    levels.push(level);
    cellCount = level.endCell;
  }
  return { levels, levelOf: ranks.map((rank) => used.indexOf(rank)), cellCount };
}

/** As World.broadPhaseCells gives them. */
export function occupiedCells({ levels, levelOf }: Levels, positions: Float32Array, within: Bounds): Float32Array {
  const seen = new Set<number>();
  const corners: number[] = [];
  for (let i = 0; i < levelOf.length; i++) {
    const level = levels[levelOf[i]];
    const x = level.left + level.column(positions[2 * i]) * level.size;
    const y = level.bottom + level.row(positions[2 * i + 1]) * level.size;
    if (x > within.maxX || y > within.maxY || x + level.size < within.minX || y + level.size < within.minY) continue;
    const cell = level.cell(positions[2 * i], positions[2 * i + 1]);
    if (!seen.has(cell)) corners.push(x, y, x + level.size, y + level.size);
    seen.add(cell);
  }
  return Float32Array.from(corners);
}
