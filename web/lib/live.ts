import type { CoreWorld } from './bindings.js';
import type { Boundary } from './boundary.js';
import { viewKind } from './records.js';
import { View } from './view.js';

/** All that a world holds until it is disposed of. */
export class Live {
  readonly positions = new View<Float32Array>(Float32Array, viewKind.positions, 2);
  readonly velocities = new View<Float32Array>(Float32Array, viewKind.velocities, 2);
  readonly angles = new View<Float32Array>(Float32Array, viewKind.angles, 1);
  readonly radii = new View<Float32Array>(Float32Array, viewKind.radii, 1);
  readonly boxes = new View<Float32Array>(Float32Array, viewKind.boxes, 4);
  readonly tags = new View<Int32Array>(Int32Array, viewKind.tags, 1);
  readonly kinds = new View<Int32Array>(Int32Array, viewKind.kinds, 1);
  readonly shapeStamps = new View<Int32Array>(Int32Array, viewKind.shapeStamps, 1);
  readonly blendedPositions = new View<Float32Array>(Float32Array, viewKind.blendedPositions, 2);
  readonly blendedAngles = new View<Float32Array>(Float32Array, viewKind.blendedAngles, 1);
  /** Counts all changes. */
  version = 0;
  isAdvancing = false;

  constructor(
    readonly boundary: Boundary,
    readonly core: CoreWorld,
  ) {}

  read<T extends Float32Array | Int32Array>(view: View<T>, alpha?: number): T {
    return view.read(this.boundary, this.core, this.version, alpha);
  }
}
