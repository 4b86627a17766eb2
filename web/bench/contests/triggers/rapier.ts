import RAPIER from '@dimforge/rapier2d-simd-compat';
import { startRapier } from '../../engines/rapier.js';
import { reflector } from './reflector.js';
import { EventLog, type StartTriggers } from './trial.js';

export async function rapierTriggers(): Promise<StartTriggers> {
  await RAPIER.init();
  return (scene) => {
    const { world, bodies, placeOfCollider, trial } = startRapier(scene);
    const reflect = reflector(scene, (body, x, y) => bodies[body].setLinvel({ x, y }, true));
    const queue = new RAPIER.EventQueue(true);
    const log = new EventLog();
    const note = (a: number, b: number, begins: boolean): void => {
      log.note(begins, placeOfCollider(a), placeOfCollider(b));
    };
    return {
      ...trial,
      log,
      eventsDescribe: 'start',
      step() {
        world.step(queue);
        queue.drainCollisionEvents(note);
        reflect();
      },
      dispose() {
        queue.free();
        trial.dispose();
      },
    };
  };
}
