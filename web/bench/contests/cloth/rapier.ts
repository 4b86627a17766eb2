import RAPIER from '@dimforge/rapier2d-simd-compat';
import { clothPitch } from '../../../scenes/cloth.js';
import { startRapier } from '../../engines/rapier.js';
import { recording } from '../recording.js';
import type { StartCloth } from './trial.js';

export async function rapierCloth(): Promise<StartCloth> {
  await RAPIER.init();
  return (scene) => {
    const { world, bodies, trial } = startRapier(scene);
    for (const body of scene.pinned) bodies[body].setBodyType(RAPIER.RigidBodyType.Fixed, false);
    // Its JS API has no rod. A rope holds as one does under tension, which is all that a hanging cloth asks.
    const rope = RAPIER.JointData.rope(clothPitch, { x: 0, y: 0 }, { x: 0, y: 0 });
    for (const [a, b] of scene.links) {
      world.createImpulseJoint(rope, bodies[a], bodies[b], true).setContactsEnabled(false);
    }
    return recording(trial);
  };
}
