/** Every WebGL2 has textures this wide. */
export const texelsPerRow = 2048;
export const wordsPerRow = 4 * texelsPerRow;

/** Records of 32-bit words that a vertex shader reads from a texture. Each is a whole number of texels. */
export class DataTexture {
  floats = new Float32Array(wordsPerRow);
  /** The same memory. */
  ints = new Uint32Array(this.floats.buffer);
  count = 0;
  /** How many records, from the first, the GPU has as they are here. */
  uploaded = 0;

  constructor(readonly wordsPerRecord: number) {}

  clear(): void {
    this.count = this.uploaded = 0;
  }

  /** Gives the new record's first word. `floats` and `ints` may be new arrays afterwards. */
  add(): number {
    const at = this.count * this.wordsPerRecord;
    if (at === this.ints.length) this.#grow();
    this.count++;
    return at;
  }

  #grow(): void {
    const ints = new Uint32Array(2 * this.ints.length);
    ints.set(this.ints);
    this.ints = ints;
    this.floats = new Float32Array(ints.buffer);
  }
}
