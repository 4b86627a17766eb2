import RAPIER from '@dimforge/rapier2d-simd-compat';
import { colliderOf, startRapier } from '../../engines/rapier.js';
import { bulletRadius, createHordeTrial, type StartHorde } from './trial.js';

/** The high half says what it is, and the low half what it meets: all but its own kind. */
const bulletGroups = 0x0002_fffd;

function addBullet(world: RAPIER.World): RAPIER.RigidBody {
  const { ActiveCollisionTypes, ActiveEvents, ColliderDesc, RigidBodyDesc } = RAPIER;
  const body = world.createRigidBody(RigidBodyDesc.kinematicVelocityBased().setCanSleep(false));
  const sensor = ColliderDesc.ball(bulletRadius).setSensor(true).setCollisionGroups(bulletGroups);
  // By default, a kinematic body is not tested against a fixed one.
  sensor.setActiveCollisionTypes(ActiveCollisionTypes.ALL).setActiveEvents(ActiveEvents.COLLISION_EVENTS);
  world.createCollider(sensor, body);
  return body;
}

export async function rapierHorde(): Promise<StartHorde> {
  await RAPIER.init();
  return (scene) => {
    const { world, bodies, trial } = startRapier(scene);
    const places = new Map(bodies.map((body, i) => [body.collider(0).handle, i]));
    scene.level.obstacles.forEach(({ shape, x, y, angle }, i) => {
      const obstacle = colliderOf(shape).setTranslation(x, y).setRotation(angle).setFriction(scene.friction);
      places.set(world.createCollider(obstacle).handle, scene.count + i);
    });
    const bullets = Array.from({ length: scene.bulletCount }, () => addBullet(world));
    const queue = new RAPIER.EventQueue(true);
    const line = new RAPIER.Ray({ x: 0, y: 0 }, { x: 0, y: 0 });
    const vector = { x: 0, y: 0 };
    const positions = new Float32Array(2 * scene.count);
    const velocities = new Float32Array(2 * scene.count);
    return createHordeTrial(scene, {
      trial: {
        ...trial,
        step: () => world.step(queue),
        dispose() {
          queue.free();
          trial.dispose();
        },
      },
      hasTerrain: false,
      readPositions() {
        for (let i = 0; i < bodies.length; i++) {
          const { x, y } = bodies[i].translation();
          positions[2 * i] = x;
          positions[2 * i + 1] = y;
        }
        return positions;
      },
      velocities,
      steer() {
        for (let i = 0; i < bodies.length; i++) {
          vector.x = velocities[2 * i];
          vector.y = velocities[2 * i + 1];
          bodies[i].setLinvel(vector, false);
        }
      },
      placeBullet(bullet, x, y, vx, vy) {
        bullets[bullet].setTranslation({ x, y }, false);
        bullets[bullet].setLinvel({ x: vx, y: vy }, false);
      },
      readEvents(onHit) {
        queue.drainCollisionEvents((a, b, begins) => {
          if (begins) onHit(places.get(a) ?? places.get(b) ?? -1);
        });
      },
      cast(ray, x, y, dx, dy, hits) {
        line.origin.x = x;
        line.origin.y = y;
        line.dir.x = dx;
        line.dir.y = dy;
        const hit = world.castRayAndGetNormal(line, 1, true, RAPIER.QueryFilterFlags.EXCLUDE_SENSORS);
        if (hit) {
          const { collider, timeOfImpact: fraction, normal } = hit;
          const body = places.get(collider.handle) ?? -1;
          hits.hit(ray, body, fraction, x + fraction * dx, y + fraction * dy, normal.x, normal.y);
        } else hits.miss(ray);
      },
    });
  };
}
