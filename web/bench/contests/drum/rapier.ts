import RAPIER from '@dimforge/rapier2d-simd-compat';
import type { DrumScene } from '../../../scenes/drum.js';
import type { WorldTrial } from '../../engines/engine.js';
import { colliderOf, startRapier } from '../../engines/rapier.js';
import type { Start } from '../contest.js';

export async function rapierDrum(): Promise<Start<DrumScene, WorldTrial>> {
  await RAPIER.init();
  return (scene) => {
    const { world, trial } = startRapier(scene);
    const definition = RAPIER.RigidBodyDesc.kinematicVelocityBased().setAngvel(scene.drum.spin).setCanSleep(false);
    const drum = world.createRigidBody(definition);
    for (const part of scene.drum.parts) world.createCollider(colliderOf(part).setFriction(scene.friction), drum);
    return trial;
  };
}
