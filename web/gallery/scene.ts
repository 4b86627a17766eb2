// What a file in scenes/ is given, and what it gives back.
import type { Bounds, Vec2, World } from 'scree2d';
import type { DrawOptions } from 'scree2d/render';

export interface Input {
  /** In the world; undefined while there is none over the picture. */
  readonly pointer: Vec2 | undefined;
}

export interface Play {
  /** What the camera shows at first. */
  view: Bounds;
  /** The world's walls, to be drawn. */
  bounds?: Bounds;
  /** These two run around each step. */
  before?(dt: number): void;
  after?(): void;
  /** Called for each picture. */
  look?(): Pick<DrawOptions, 'colors' | 'lines'>;
}

/** Fills an empty world. */
export type Scene = (world: World, input: Input) => Play;
