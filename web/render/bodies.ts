import type { BodyState } from 'scree2d';
import { asObject, lengthOf, refusal } from '../lib/checks.js';
import { ScreeError } from '../lib/errors.js';
import type { Drawable } from './types.js';

/** The views that one frame is made from, each read once. */
export class Bodies {
  readonly world: Drawable;
  readonly count: number;
  readonly positions: Float32Array;
  readonly radii: Float32Array;
  readonly kinds: Int32Array | undefined;
  readonly stamps: Int32Array | undefined;

  constructor(
    world: unknown,
    private readonly alpha?: number,
  ) {
    this.world = asObject('world', world, 'a World, or an object with positions and radii') as Drawable;
    this.radii = this.world.radii;
    this.count = lengthOf('world.radii', this.radii);
    const positions = alpha === undefined ? this.world.positions : this.need('interpolate').call(world, alpha);
    this.positions = this.#checked('positions', positions, 2);
    const { kinds, shapeStamps } = this.world;
    this.kinds = kinds && this.#checked('kinds', kinds, 1);
    this.stamps = shapeStamps && this.#checked('shapeStamps', shapeStamps, 1);
  }

  /** On demand, because a million point sprites have no use for them. */
  readAngles(): Float32Array | undefined {
    const { world, alpha } = this;
    const angles = alpha !== undefined && world.interpolateAngles ? world.interpolateAngles(alpha) : world.angles;
    return angles && this.#checked('angles', angles, 1);
  }

  readBoxes(): Float32Array {
    return this.#checked('boxes', this.need('boxes'), 4);
  }

  readBody(index: number): BodyState {
    return this.need('get').call(this.world, this.need('idAt').call(this.world, index));
  }

  /** A member that a Drawable may lack, but this frame cannot do without. */
  need<Name extends keyof Drawable>(name: Name): NonNullable<Drawable[Name]> {
    const member = this.world[name];
    if (member === undefined) throw new ScreeError('invalid-argument', `drawing this needs world.${name}`);
    return member;
  }

  #checked<View>(name: string, view: View, width: number): View {
    const length = lengthOf(`world.${name}`, view);
    const needed = width * this.count;
    if (length < needed) throw refusal(`world.${name}.length`, `at least ${String(needed)}`, length);
    return view;
  }
}
