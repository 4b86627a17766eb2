// The game's side of a frame, which is the same code for every engine.
import type { HordeScene } from '../../../scenes/horde.js';
import { seededRandom } from '../../../scenes/random.js';
import { dt } from '../../../scenes/scene.js';
import type { WorldTrial } from '../../engines/engine.js';
import type { Start } from '../contest.js';
import { Hits } from '../rays/trial.js';
import { type RecordedTrial, recording } from '../recording.js';

export const bulletRadius = 0.1; // m
const bulletSpeed = 30; // m/s
const walkerSpeed = 4; // m/s
const playerSpeed = 6; // m/s
const rayLength = 20; // m

/** What a frame asks of an engine. Bodies are numbered: the walkers, then the obstacles; a wall is -1. */
export interface HordeEngine {
  /** Its step() only steps the world. */
  trial: WorldTrial;
  hasTerrain: boolean;
  /** Begins with x, y of each walker. */
  readPositions(): Float32Array;
  /** Begins with vx, vy of each walker. The frame writes those, and then calls steer(). */
  velocities: Float32Array;
  steer(): void;
  placeBullet(bullet: number, x: number, y: number, vx: number, vy: number): void;
  /** Names each body that a bullet began to touch in the last step. */
  readEvents(onHit: (body: number) => void): void;
  /** Against all but the bullets. */
  cast(ray: number, x: number, y: number, dx: number, dy: number, hits: Hits): void;
}

export interface HordeTrial extends RecordedTrial {
  hasTerrain: boolean;
  /** Of the last step. */
  rays: Hits;
  /** By walker: how often a bullet has hit it. */
  hitCounts: Uint32Array;
}

export type StartHorde = Start<HordeScene, HordeTrial>;

/** It circles the middle of the level, halfway to the walls. */
export function playerAt({ bounds }: HordeScene, step: number): { x: number; y: number } {
  const orbit = bounds.maxX / 4;
  const angle = (playerSpeed * step * dt) / orbit;
  return { x: orbit * (2 + Math.cos(angle)), y: orbit * (2 + Math.sin(angle)) };
}

function aimWalkers(count: number, positions: Float32Array, atX: number, atY: number, velocities: Float32Array): void {
  for (let i = 0; i < 2 * count; i += 2) {
    const dx = atX - positions[i];
    const dy = atY - positions[i + 1];
    const scale = walkerSpeed / (Math.sqrt(dx * dx + dy * dy) || 1);
    velocities[i] = dx * scale;
    velocities[i + 1] = dy * scale;
  }
}

export function createHordeTrial(scene: HordeScene, engine: HordeEngine): HordeTrial {
  const { count, bulletCount, rayCount } = scene;
  const side = scene.bounds.maxX;
  const random = seededRandom(scene.seed + 1);
  const rays = new Hits(rayCount);
  const hitCounts = new Uint32Array(count);
  const countHit = (body: number): void => {
    if (body >= 0 && body < count) hitCounts[body]++;
  };

  // Bullets pierce and are fired again by the clock, so every engine has the same ones. None reaches a wall.
  const lifetimeSteps = Math.ceil(side / 5 / (bulletSpeed * dt));
  const fire = (bullet: number, from: { x: number; y: number }, stepsAgo: number): void => {
    const aim = 2 * Math.PI * random();
    const [vx, vy] = [bulletSpeed * Math.cos(aim), bulletSpeed * Math.sin(aim)];
    engine.placeBullet(bullet, from.x + vx * stepsAgo * dt, from.y + vy * stepsAgo * dt, vx, vy);
  };
  for (let bullet = 0; bullet < bulletCount; bullet++) {
    const firedAt = (bullet % lifetimeSteps) - lifetimeSteps;
    fire(bullet, playerAt(scene, firedAt), -firedAt);
  }

  let steps = 0;
  let positions = engine.readPositions();
  const step = (): void => {
    const player = playerAt(scene, steps);
    for (let bullet = steps++ % lifetimeSteps; bullet < bulletCount; bullet += lifetimeSteps) fire(bullet, player, 0);
    aimWalkers(count, positions, player.x, player.y, engine.velocities);
    engine.steer();
    engine.trial.step();
    positions = engine.readPositions();
    engine.readEvents(countHit);
    for (let ray = 0; ray < rayCount; ray++) {
      const x = side * random();
      const y = side * random();
      const scale = rayLength / Math.hypot(player.x - x, player.y - y);
      engine.cast(ray, x, y, (player.x - x) * scale, (player.y - y) * scale, rays);
    }
  };
  return { ...recording({ ...engine.trial, step }), hasTerrain: engine.hasTerrain, rays, hitCounts };
}
