import type { Gpu, Projection } from '../gl/gpu.js';
import { fragmentHead, type Shader, vertexHead } from '../gl/shader.js';
import { Table } from '../gl/table.js';
import type { Layer, Picture } from './layer.js';

const shaderIn = (premultipliedColour: string): Shader => ({
  vertex: `${vertexHead}
out vec2 offset;
flat out vec2 halfSize;
void main() {
  vec4 box = uintBitsToFloat(texel(table0, record()));
  halfSize = 0.5 * (box.zw - box.xy) * pixelsPerUnit;
  offset = corner() * (halfSize + pixelRatio);
  gl_Position = toClip(toPixels(0.5 * (box.xy + box.zw)) + offset);
}`,
  fragment: `${fragmentHead}
in vec2 offset;
flat in vec2 halfSize;
void main() {
  vec2 outside = abs(offset) - halfSize;
  pixel = vec4(${premultipliedColour}) * cover(abs(max(outside.x, outside.y)) - 0.25 - 0.25 * pixelRatio);
}`,
});

/** Outlines of upright rectangles, each given as minX, minY, maxX, maxY. */
class Rectangles implements Layer {
  readonly #table = new Table(4);

  constructor(
    private readonly shader: Shader,
    private readonly read: (picture: Picture) => Float32Array | undefined,
  ) {}

  gather(picture: Picture): void {
    const table = this.#table;
    const { minX, minY, maxX, maxY } = picture.seen;
    const sides = this.read(picture);
    table.clear();
    if (!sides) return;
    for (let i = 0; i + 3 < sides.length; i += 4) {
      const isFreeIndex = sides[i] === sides[i + 2] && sides[i + 1] === sides[i + 3];
      if (isFreeIndex || sides[i] > maxX || sides[i + 1] > maxY || sides[i + 2] < minX || sides[i + 3] < minY) continue;
      // Cut to the canvas, so that a huge or endless one keeps its precision.
      const at = table.add();
      table.floats[at] = Math.max(sides[i], minX);
      table.floats[at + 1] = Math.max(sides[i + 1], minY);
      table.floats[at + 2] = Math.min(sides[i + 2], maxX);
      table.floats[at + 3] = Math.min(sides[i + 3], maxY);
    }
  }

  draw(gpu: Gpu, projection: Projection): void {
    gpu.drawQuads(this.shader, projection, this.#table);
  }
}

export const cellOverlay = (): Layer =>
  new Rectangles(shaderIn('0.3, 0.32, 0.36, 0.36'), ({ cells, bodies, seen }) =>
    cells ? bodies.need('broadPhaseCells').call(bodies.world, seen) : undefined,
  );

export const boxOverlay = (): Layer =>
  new Rectangles(shaderIn('0.72, 0.4, 0.8, 0.8'), ({ boxes, bodies }) => (boxes ? bodies.readBoxes() : undefined));
