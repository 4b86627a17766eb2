import type { Gpu, Projection } from '../gl/gpu.js';
import { fragmentHead, type Shader, vertexHead } from '../gl/shader.js';
import { Table } from '../gl/table.js';
import type { Lines } from '../types.js';
import type { Layer, Picture } from './layer.js';

const shader: Shader = {
  vertex: `${vertexHead}
out vec2 offset;
flat out float halfLength, edge;
flat out vec4 colour;
void main() {
  vec4 ends = uintBitsToFloat(texel(table0, 2 * record()));
  uvec4 pen = texel(table0, 2 * record() + 1);
  float radius = 0.5 * uintBitsToFloat(pen.x) * pixelRatio;
  edge = max(radius, 0.5);
  colour = colourOf(pen.y) * radius / edge;
  gl_Position = aroundLine(toPixels(ends.xy), toPixels(ends.zw), edge + 0.5, offset, halfLength);
}`,
  fragment: `${fragmentHead}
in vec2 offset;
flat in float halfLength, edge;
flat in vec4 colour;
void main() { pixel = colour * cover(fromLine(offset, halfLength) - edge); }`,
};

/** Lines whose width does not change with the zoom. */
export class Strokes implements Layer {
  /** x0, y0, x1, y1; width, colour. */
  readonly #table = new Table(8);

  constructor(private readonly read: (picture: Picture) => Required<Lines>[]) {}

  gather(picture: Picture): void {
    const table = this.#table;
    table.clear();
    for (const { xy, color, width } of this.read(picture)) {
      for (let i = 0; i < xy.length; i += 4) {
        const at = table.add();
        for (let k = 0; k < 4; k++) table.floats[at + k] = xy[i + k];
        table.floats[at + 4] = width;
        table.ints[at + 5] = color;
      }
    }
  }

  draw(gpu: Gpu, projection: Projection): void {
    gpu.drawQuads(shader, projection, this.#table);
  }
}
