import type { Bodies } from '../bodies.js';
import type { Gpu, Projection } from '../gl/gpu.js';
import { Table } from '../gl/table.js';
import { terrainBit } from '../kinds.js';
import { paintOf } from '../paint.js';
import type { Drawable } from '../types.js';
import type { Layer, Picture } from './layer.js';
import { addParts, addPose, partShader, poseWord, wordsPerPart, wordsPerPose } from './parts.js';

interface Figure {
  index: number;
  stamp: number;
  partCount: number;
  isGone: boolean;
}

/** 0 for a body that another layer draws. */
const stampAt = ({ stamps, kinds }: Bodies, index: number): number =>
  !stamps || (kinds && kinds[index] & terrainBit) ? 0 : stamps[index];

/**
 * The bodies that are neither terrain nor one circle on their origin. Their parts are cut once and stay on the GPU, and
 * a frame sends only poses. New parts are appended; old ones are hidden, and swept out once they are half of all.
 */
export class Figures implements Layer {
  readonly #parts = new Table(wordsPerPart);
  readonly #poses = new Table(wordsPerPose);
  /** In the order of both tables. */
  #figures: Figure[] = [];
  /** By index: the stamp of the figure that is held for it, or 0. */
  #heldStamps = new Int32Array(0);
  #goneParts = 0;
  /** Stamps mean something only within one world. */
  #world: Drawable | undefined;

  gather({ bodies, colors }: Picture): void {
    if (bodies.world !== this.#world) this.#startOver(bodies.world);
    this.#retireChanged(bodies);
    if (2 * this.#goneParts > this.#parts.count) this.#sweep();
    this.#addNew(bodies);

    const poses = this.#poses;
    poses.clear();
    if (this.#figures.length === 0) return;
    const { positions, kinds } = bodies;
    const angles = bodies.readAngles();
    for (const { index, isGone } of this.#figures) {
      addPose(poses, index, positions, angles, isGone ? 0 : paintOf(index, kinds, colors));
    }
  }

  draw(gpu: Gpu, projection: Projection): void {
    gpu.drawQuads(partShader, projection, this.#parts, this.#poses);
  }

  #startOver(world: Drawable): void {
    for (const { index } of this.#figures) this.#heldStamps[index] = 0;
    this.#figures = [];
    this.#parts.clear();
    this.#goneParts = 0;
    this.#world = world;
  }

  #retireChanged(bodies: Bodies): void {
    for (const figure of this.#figures) {
      if (figure.isGone || (figure.index < bodies.count && stampAt(bodies, figure.index) === figure.stamp)) continue;
      figure.isGone = true;
      this.#heldStamps[figure.index] = 0;
      this.#goneParts += figure.partCount;
    }
  }

  #addNew(bodies: Bodies): void {
    const { stamps, count } = bodies;
    if (!stamps) return;
    if (this.#heldStamps.length < count) {
      const longer = new Int32Array(2 * count);
      longer.set(this.#heldStamps);
      this.#heldStamps = longer;
    }
    const held = this.#heldStamps;
    for (let index = 0; index < count; index++) {
      if (stamps[index] === held[index] || stampAt(bodies, index) === 0) continue;
      const body = bodies.readBody(index);
      const first = this.#parts.count;
      for (const shape of body.shape) addParts(this.#parts, shape, this.#figures.length);
      this.#figures.push({ index, stamp: stamps[index], partCount: this.#parts.count - first, isGone: false });
      held[index] = stamps[index];
    }
  }

  #sweep(): void {
    const { ints } = this.#parts;
    const kept: Figure[] = [];
    let from = 0;
    let to = 0;
    for (const figure of this.#figures) {
      const words = figure.partCount * wordsPerPart;
      if (!figure.isGone) {
        ints.copyWithin(to, from, from + words);
        for (const end = to + words; to < end; to += wordsPerPart) ints[to + poseWord] = kept.length;
        kept.push(figure);
      }
      from += words;
    }
    this.#figures = kept;
    this.#parts.count = to / wordsPerPart;
    this.#parts.uploaded = this.#goneParts = 0;
  }
}
