import type { CoreWorld, Fault } from './bindings.js';
import { type Boundary, outOfMemory } from './boundary.js';

type Numbers = Float32Array | Int32Array;
type ArrayType<T> = new (buffer: ArrayBuffer, byteOffset: number, length: number) => T;
const entryBytes = 4;

function allocate(entries: number): ArrayBuffer {
  try {
    return new ArrayBuffer(entries * entryBytes);
  } catch {
    throw outOfMemory();
  }
}

export interface ViewSource {
  length(core: CoreWorld): number;
  /** Writes to the staging memory. */
  fill(core: CoreWorld, alpha: number): Fault;
}

/**
 * One array that callers read. It is a copy that JS owns, because an array over WebAssembly memory would go dead
 * whenever any world grows.
 */
export class View<T extends Numbers> {
  #array: T;
  /** Over the staging memory; kept, so that a refresh makes no garbage. */
  #staged: T;
  #version = -1;
  #alpha = 0;
  #length = 0;

  constructor(
    private readonly type: ArrayType<T>,
    private readonly source: ViewSource,
  ) {
    this.#array = this.#staged = new type(new ArrayBuffer(0), 0, 0);
  }

  /** `version` changes whenever the contents may have. */
  read(boundary: Boundary, core: CoreWorld, version: number, alpha = 0): T {
    // The length differs if the caller has transferred the buffer away.
    if (version === this.#version && alpha === this.#alpha && this.#array.length === this.#length) return this.#array;

    const length = this.source.length(core);
    const address = boundary.stage(Math.ceil(length / 2));
    boundary.check(this.source.fill(core, alpha));
    if (this.#staged.byteOffset !== address || this.#staged.length !== length) {
      this.#staged = new this.type(boundary.buffer, address, length);
    }
    if (this.#array.length !== length) this.#resize(length);
    if (length > 0) this.#array.set(this.#staged);
    this.#version = version;
    this.#alpha = alpha;
    this.#length = length;
    return this.#array;
  }

  /** With room to spare, so that a world that gains a body each frame does not get a new buffer each frame. */
  #resize(length: number): void {
    let buffer = this.#array.buffer as ArrayBuffer;
    const room = buffer.byteLength / entryBytes;
    if (room < length) buffer = allocate(Math.max(length, Math.ceil(room * 1.5)));
    this.#array = new this.type(buffer, 0, length);
  }
}
