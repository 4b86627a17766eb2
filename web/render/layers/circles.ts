import type { Gpu, Projection } from '../gl/gpu.js';
import { fragmentHead, type Shader, vertexHead } from '../gl/shader.js';
import { Table } from '../gl/table.js';
import { paintOf, spokeFlag } from '../paint.js';
import type { Layer, Picture } from './layer.js';

/** Among more bodies than this, circles of a few pixels are drawn as points, which cost a sixth of the vertices. */
const fewBodies = 20_000;
const speckPixels = 4;

const discShader: Shader = {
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

const speckShader: Shader = {
  vertex: `${vertexHead}
layout(location = 0) in uvec4 circle;
flat out float edge;
flat out vec4 colour;
void main() {
  float radius = uintBitsToFloat(circle.z) * pixelsPerUnit;
  edge = max(radius, leastRadius);
  colour = colourOf(circle.w) * faintness(radius);
  gl_PointSize = 2.0 * edge + 1.0;
  gl_Position = toClip(toPixels(uintBitsToFloat(circle.xy)));
}`,
  fragment: `${fragmentHead}
flat in float edge;
flat in vec4 colour;
void main() { pixel = colour * cover(length(gl_PointCoord - 0.5) * (2.0 * edge + 1.0) - edge); }`,
};

/** The bodies that are one circle on their origin. */
export class Circles implements Layer {
  /** x, y, radius, paint. */
  readonly #specks = new Table(4);
  /** The same, then the cosine and sine of the angle. */
  readonly #discs = new Table(8);

  gather({ bodies, colors, seen, projection }: Picture): void {
    const { count, positions, radii, kinds, stamps } = bodies;
    const { minX, minY, maxX, maxY } = seen;
    const speckRadius = count > fewBodies ? speckPixels / projection.pixelsPerUnit : 0;
    const specks = this.#specks;
    const discs = this.#discs;
    let angles: Float32Array | undefined;
    specks.clear();
    discs.clear();
    for (let i = 0; i < count; i++) {
      const x = positions[2 * i];
      const y = positions[2 * i + 1];
      const radius = radii[i];
      const isSeen = radius > 0 && x + radius > minX && x - radius < maxX && y + radius > minY && y - radius < maxY;
      if (!isSeen || stamps?.[i]) continue;

      const table = radius < speckRadius ? specks : discs;
      const at = table.add();
      const { floats, ints } = table;
      floats[at] = x;
      floats[at + 1] = y;
      floats[at + 2] = radius;
      ints[at + 3] = paintOf(i, kinds, colors);
      if (table === specks) continue;

      if (at === 0) angles = bodies.readAngles();
      floats[at + 4] = angles ? Math.cos(angles[i]) : 1;
      floats[at + 5] = angles ? Math.sin(angles[i]) : 0;
      if (angles) ints[at + 3] |= spokeFlag;
    }
  }

  draw(gpu: Gpu, projection: Projection): void {
    gpu.drawPoints(speckShader, projection, this.#specks);
    gpu.drawQuads(discShader, projection, this.#discs);
  }
}
