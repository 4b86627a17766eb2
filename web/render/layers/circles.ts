import type { Gpu, Projection } from '../gl/gpu.js';
import { fragmentHead, type Shader, vertexHead } from '../gl/shader.js';
import { Table } from '../gl/table.js';
import { terrainBit } from '../kinds.js';
import { paintOf, spokeFlag } from '../paint.js';
import type { Layer, Picture } from './layer.js';
import { speckRadiusOf } from './specks.js';

const shader: Shader = {
  vertex: `${vertexHead}
out vec2 offset;
flat out float edge, spoke;
flat out vec4 fill, outline;
void main() {
  uvec4 circle = texel(table0, 2 * record());
  vec2 turn = uintBitsToFloat(texel(table0, 2 * record() + 1).xy);
  float radius = uintBitsToFloat(circle.z) * pixelsPerUnit;
  edge = max(radius, leastRadius);
  spoke = hasSpoke(circle.w) ? smoothstep(3.0, 6.0, radius / pixelRatio) : 0.0;
  fill = fillOf(circle.w) * faintness(radius);
  outline = outlineOf(circle.w, radius) * faintness(radius);
  offset = corner() * (edge + 0.5);
  gl_Position = toClip(toPixels(uintBitsToFloat(circle.xy)) + mat2(turn, -turn.y, turn.x) * offset);
}`,
  fragment: `${fragmentHead}
in vec2 offset;
flat in float edge, spoke;
flat in vec4 fill, outline;
void main() {
  float outside = length(offset) - edge;
  float onSpoke = spoke * cover(fromLine(offset - vec2(0.5 * edge, 0), 0.5 * edge) - 0.5 * pixelRatio);
  pixel = mix(outline, fill, cover(outside + pixelRatio) * (1.0 - onSpoke)) * cover(outside);
}`,
};

/** The bodies that are one circle on their origin, but for the specks. */
export class Circles implements Layer {
  /** x, y, radius, paint; the cosine and sine of the angle. */
  readonly #table = new Table(8);

  gather(picture: Picture): void {
    const { bodies, colors } = picture;
    const { count, positions, radii, kinds, stamps } = bodies;
    const { minX, minY, maxX, maxY } = picture.seen;
    const smallest = Math.max(speckRadiusOf(picture), Number.MIN_VALUE);
    const table = this.#table;
    let angles: Float32Array | undefined;
    table.clear();
    for (let i = 0; i < count; i++) {
      const radius = radii[i];
      if (radius < smallest) continue;
      const x = positions[2 * i];
      const y = positions[2 * i + 1];
      const isSeen = x + radius > minX && x - radius < maxX && y + radius > minY && y - radius < maxY;
      if (!isSeen || stamps?.[i] || (kinds && kinds[i] & terrainBit)) continue;

      const at = table.add();
      const { floats, ints } = table;
      if (at === 0) angles = bodies.readAngles();
      floats[at] = x;
      floats[at + 1] = y;
      floats[at + 2] = radius;
      ints[at + 3] = paintOf(i, kinds, colors) | (angles ? spokeFlag : 0);
      floats[at + 4] = angles ? Math.cos(angles[i]) : 1;
      floats[at + 5] = angles ? Math.sin(angles[i]) : 0;
    }
  }

  draw(gpu: Gpu, projection: Projection): void {
    gpu.drawQuads(shader, projection, this.#table);
  }
}
