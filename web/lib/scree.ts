import type { CollideForce, SeparateResult } from './array-types.js';
import type { Bindings } from './bindings.js';
import { Boundary } from './boundary.js';
import { createCollideForce } from './collide-force.js';
import { ScreeError } from './errors.js';
import { findPairs, separate } from './plain-arrays.js';
import type { Scree, World } from './types.js';
import { readWorldOptions } from './world-options.js';
import { WasmWorld } from './world.js';

export class WasmScree implements Scree {
  readonly #worlds = new Set<World>();
  #boundary: Boundary | undefined;

  readonly #stopThreads: (() => void) | undefined;

  constructor(
    bindings: Bindings,
    readonly threads = 1,
    stopThreads?: () => void,
  ) {
    this.#stopThreads = stopThreads;
    this.#boundary = new Boundary(bindings);
  }

  #open(): Boundary {
    if (!this.#boundary) throw new ScreeError('disposed', 'this Scree has been disposed of; load() gives a new one');
    return this.#boundary;
  }

  get memoryBytes(): number {
    return this.#open().buffer.byteLength;
  }

  createWorld(options: unknown = {}): World {
    const { settings, capacity } = readWorldOptions(options);
    const boundary = this.#open();
    const core = boundary.createCore();
    try {
      boundary.check(core.configure(boundary.send(settings)));
      boundary.check(core.reserve(capacity));
    } catch (error) {
      core.delete();
      throw error;
    }
    const world: World = new WasmWorld(boundary, core, () => this.#worlds.delete(world));
    this.#worlds.add(world);
    return world;
  }

  findPairs(items: unknown, options: unknown = {}): Uint32Array {
    return findPairs(() => this.#open(), items, options);
  }

  separate(items: unknown, options: unknown = {}): SeparateResult {
    return separate(() => this.#open(), items, options);
  }

  forceCollide<Node>(radius?: unknown): CollideForce<Node> {
    this.#open();
    return createCollideForce(() => this.#open(), radius);
  }

  dispose(): void {
    for (const world of this.#worlds) world.dispose();
    if (this.#boundary) this.#stopThreads?.();
    this.#boundary = undefined;
  }
}
