import Matter from 'matter-js';
import { startMatter } from '../../engines/matter.js';
import { reflector } from './reflector.js';
import { EventLog, type StartTriggers } from './trial.js';

export const startMatterTriggers: StartTriggers = (scene) => {
  const { engine, bodies, setVelocity, trial } = startMatter(scene);
  const reflect = reflector(scene, setVelocity);
  const places = new Map(bodies.map((body, place) => [body, place]));
  const log = new EventLog();
  const noteAll = (begins: boolean, pairs: Matter.Pair[]): void => {
    for (const { bodyA, bodyB } of pairs) log.note(begins, places.get(bodyA) ?? NaN, places.get(bodyB) ?? NaN);
  };
  Matter.Events.on(engine, 'collisionStart', ({ pairs }) => noteAll(true, pairs));
  Matter.Events.on(engine, 'collisionEnd', ({ pairs }) => noteAll(false, pairs));
  return {
    ...trial,
    log,
    eventsDescribe: 'end',
    step() {
      trial.step();
      reflect();
    },
  };
};
