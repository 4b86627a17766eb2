import type { Simulation } from '../js-engines/simulation.js';

/** A circular brush at (x, y), moving at (vx, vy). */
export interface Stir {
  x: number;
  y: number;
  vx: number;
  vy: number;
  radius: number;
}

/** Drags the bodies near the brush towards its velocity, or as much of it as `maxSpeed` allows. */
export function stir(simulation: Simulation, brush: Stir, maxSpeed: number): void {
  const { positions, velocities } = simulation;
  const share = Math.min(1, maxSpeed / Math.hypot(brush.vx, brush.vy));
  for (let i = 0; i < positions.length; i += 2) {
    const weight = 0.6 * (1 - ((positions[i] - brush.x) ** 2 + (positions[i + 1] - brush.y) ** 2) / brush.radius ** 2);
    if (weight <= 0) continue;
    velocities[i] += weight * (share * brush.vx - velocities[i]);
    velocities[i + 1] += weight * (share * brush.vy - velocities[i + 1]);
  }
  simulation.setVelocities(velocities);
}
