import type { BodyState } from 'scree2d';
import type { Bodies } from '../bodies.js';
import type { Gpu, Projection } from '../gl/gpu.js';
import { Table } from '../gl/table.js';
import { terrainBit } from '../kinds.js';
import { paintOf, terrainColor } from '../paint.js';
import type { Drawable } from '../types.js';
import type { Layer, Picture } from './layer.js';
import { addParts, addPose, partShader, poseWord, wordsPerPart, wordsPerPose } from './parts.js';

interface Piece {
  index: number;
  /** The two tell when the shapes change: one circle has the stamp 0 at any radius. */
  stamp: number;
  radius: number;
  elevation: number;
  /** Of reading it again, as a multiple of a plain shape's. */
  cost: number;
  parts: Uint32Array;
}

/** No view tells of a new elevation, and get() is too slow for a whole level, so pieces are read again in turn. */
const readsPerFrame = 64;
const cellsPerRead = 256;

const costOf = ({ shape: shapes }: BodyState): number =>
  shapes.reduce((sum, shape) => sum + (shape.type === 'tiles' ? Math.ceil(shape.cells.length / cellsPerRead) : 1), 0);

/** The ground, lowest first and darkest. Its parts stay on the GPU until a shape or an elevation changes. */
export class Terrain implements Layer {
  readonly #parts = new Table(wordsPerPart);
  readonly #poses = new Table(wordsPerPose);
  readonly #byIndex = new Map<number, Piece>();
  /** The order of both tables; undefined after a change. */
  #rising: Piece[] | undefined;
  #turns: Iterator<Piece, undefined> = this.#byIndex.values();
  #readsLeft = 0;
  #world: Drawable | undefined;

  gather({ bodies, colors }: Picture): void {
    if (bodies.world !== this.#world) this.#startOver(bodies.world);
    this.#dropChanged(bodies);
    this.#readSomeAgain(bodies);
    this.#addNew(bodies);
    const pieces = (this.#rising ??= this.#stack());

    this.#poses.clear();
    if (pieces.length === 0) return;
    const angles = bodies.readAngles();
    const lowest = pieces[0].elevation;
    const range = pieces[pieces.length - 1].elevation - lowest;
    for (const { index, elevation } of pieces) {
      const shade = terrainColor(range > 0 ? (elevation - lowest) / range : 0.5);
      addPose(this.#poses, index, bodies.positions, angles, paintOf(index, bodies.kinds, colors, shade));
    }
  }

  draw(gpu: Gpu, projection: Projection): void {
    gpu.drawQuads(partShader, projection, this.#parts, this.#poses);
  }

  #startOver(world: Drawable): void {
    this.#byIndex.clear();
    this.#rising = undefined;
    this.#world = world;
  }

  #dropChanged({ count, kinds, stamps, radii }: Bodies): void {
    for (const { index, stamp, radius } of this.#byIndex.values()) {
      const isTerrain = index < count && kinds && kinds[index] & terrainBit;
      if (isTerrain && (stamps?.[index] ?? 0) === stamp && radii[index] === radius) continue;
      this.#byIndex.delete(index);
      this.#rising = undefined;
    }
  }

  #readSomeAgain(bodies: Bodies): void {
    this.#readsLeft = Math.min(this.#readsLeft, 0) + readsPerFrame;
    for (let read = 0; read < this.#byIndex.size && this.#readsLeft > 0; read++) {
      const piece = this.#nextInTurn();
      const elevation = bodies.readBody(piece.index).elevation ?? 0;
      if (elevation !== piece.elevation) this.#rising = undefined;
      piece.elevation = elevation;
      this.#readsLeft -= piece.cost;
    }
  }

  /** There must be a piece. */
  #nextInTurn(): Piece {
    const { value } = this.#turns.next();
    if (value) return value;
    this.#turns = this.#byIndex.values();
    return this.#nextInTurn();
  }

  #addNew(bodies: Bodies): void {
    const { count, kinds, stamps, radii } = bodies;
    if (!kinds) return;
    for (let index = 0; index < count; index++) {
      if (!(kinds[index] & terrainBit) || this.#byIndex.has(index)) continue;
      const body = bodies.readBody(index);
      // The table is about to be filled anew, so it can serve as scratch.
      this.#rising = undefined;
      this.#parts.clear();
      for (const shape of body.shape) addParts(this.#parts, shape, 0, { spoke: false });
      this.#byIndex.set(index, {
        index,
        stamp: stamps?.[index] ?? 0,
        radius: radii[index],
        elevation: body.elevation ?? 0,
        cost: costOf(body),
        parts: this.#parts.ints.slice(0, this.#parts.count * wordsPerPart),
      });
    }
  }

  #stack(): Piece[] {
    const pieces = [...this.#byIndex.values()].sort((a, b) => a.elevation - b.elevation || a.index - b.index);
    const table = this.#parts;
    table.clear();
    pieces.forEach(({ parts }, pose) => {
      for (let from = 0; from < parts.length; from += wordsPerPart) {
        const at = table.add();
        for (let word = 0; word < poseWord; word++) table.ints[at + word] = parts[from + word];
        table.ints[at + poseWord] = pose;
      }
    });
    return pieces;
  }
}
