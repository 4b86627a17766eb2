import type { Bounds, Scree, World, WorldOptions } from 'scree2d';

export const dt = 1 / 60; // s

export interface Bodies {
  x: Float32Array;
  y: Float32Array;
  radius: Float32Array;
  vx: Float32Array;
  vy: Float32Array;
}

/** Circles of density 1 between walls. Every engine starts from the same one. */
export interface Scene extends Bodies {
  count: number;
  bounds: Bounds;
  /** Towards -y, so it is negative in a scene with y down. */
  gravity: number;
  friction: number;
  restitution: number;
  /** For engines that need to know: 1 in metres, 30 or 100 in pixels. */
  unitsPerMetre: number;
}

export function emptyBodies(count: number): Bodies {
  const column = (): Float32Array => new Float32Array(count);
  return { x: column(), y: column(), radius: column(), vx: column(), vy: column() };
}

export function createSceneWorld(scree: Scree, scene: Scene, options: WorldOptions = {}): World {
  const world = scree.createWorld({
    gravity: { x: 0, y: -scene.gravity },
    bounds: scene.bounds,
    sleep: false,
    ...options,
  });
  world.addCircles(scene, { friction: scene.friction, restitution: scene.restitution });
  return world;
}
