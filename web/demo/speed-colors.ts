// Colour by speed.

/** Red, green and blue from 0 to 1, from rest to fast. */
const ramp = [
  [0.2, 0.27, 0.8],
  [0.22, 0.55, 1],
  [0.24, 0.88, 0.77],
  [1, 0.79, 0.3],
  [1, 0.37, 0.49],
];
const speedLevels = 128;
/** A little variety, so that a pile at rest is not one flat colour. A power of two. */
const shades = 8;

function colorOf(level: number, shade: number): number {
  const place = (level / speedLevels) * (ramp.length - 1);
  const [from, to] = ramp.slice(Math.floor(place));
  const brightness = 0.82 + (0.26 * shade) / shades;
  const channel = (i: number): number => Math.min((from[i] + (to[i] - from[i]) * (place % 1)) * brightness, 1) * 255;
  return (channel(0) << 16) | (channel(1) << 8) | channel(2);
}

const palette = Uint32Array.from({ length: speedLevels * shades }, (_, i) =>
  colorOf(Math.floor(i / shades), i % shades),
);

export function colorsBySpeed(velocities: Float32Array, fastSpeed: number): Uint32Array<ArrayBuffer> {
  const colors = new Uint32Array(velocities.length / 2);
  const levelsPerSpeed = speedLevels / fastSpeed;
  for (let i = 0; i < colors.length; i++) {
    const vx = velocities[2 * i];
    const vy = velocities[2 * i + 1];
    const level = (Math.sqrt(vx * vx + vy * vy) * levelsPerSpeed) | 0;
    colors[i] = palette[Math.min(level, speedLevels - 1) * shades + (i & (shades - 1))];
  }
  return colors;
}
