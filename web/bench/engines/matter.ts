// Matter.js with its defaults, in the pixels that it is tuned for, and without its air drag.
import Matter from 'matter-js';
import { dt, type Scene } from '../../scenes/index.js';
import { asShapeScene, cornersOf, type SceneShape } from '../../scenes/shape-scene.js';
import { readBodies, type StartTrial, wallsAround, type WorldTrial } from './engine.js';

const pixelsPerMetre = 30;
const { Bodies, Body, Composite, Engine, Vector, Vertices } = Matter;

export interface MatterScene {
  engine: Matter.Engine;
  bodies: Matter.Body[];
  /** In the scene's units. */
  setVelocity: (body: number, vx: number, vy: number) => void;
  trial: WorldTrial;
}

const verticesOf = (shape: SceneShape, scale: number): Matter.Vector[] =>
  cornersOf(shape).map(([x, y]) => Vector.create(x * scale, y * scale));

/** From a body's origin to its centroid, which is what Matter.js calls its position. */
function toCentroid(shape: SceneShape, scale: number, angle: number): Matter.Vector {
  return shape.type === 'polygon' ? Vector.rotate(Vertices.centre(verticesOf(shape, scale)), angle) : Vector.create();
}

function bodyOf(
  shape: SceneShape,
  { x, y }: Matter.Vector,
  scale: number,
  options: Matter.IChamferableBodyDefinition,
): Matter.Body {
  if (shape.type === 'circle') return Bodies.circle(x, y, shape.radius * scale, options);
  if (shape.type === 'box') return Bodies.rectangle(x, y, shape.width * scale, shape.height * scale, options);
  return Bodies.fromVertices(x, y, [verticesOf(shape, scale)], options);
}

export function startMatter(given: Scene): MatterScene {
  const scene = asShapeScene(given);
  // A scene in pixels stays as it is.
  const scale = scene.unitsPerMetre === 1 ? pixelsPerMetre : 1;
  // Its accelerations are per millisecond squared, and its speeds per 1/60 s.
  const engine = Engine.create({ enableSleeping: false, gravity: { x: 0, y: -scene.gravity * scale, scale: 1e-6 } });
  const material = { friction: scene.friction, restitution: scene.restitution, frictionAir: 0 };

  const walls = wallsAround(scene, scale, pixelsPerMetre).map((wall) =>
    // A static body is given friction 1 and restitution 0 when it is made.
    Object.assign(
      Bodies.rectangle(wall.x, wall.y, 2 * wall.halfWidth, 2 * wall.halfHeight, { isStatic: true }),
      material,
    ),
  );
  const bodies = scene.shapes.map((shape, i) => {
    const angle = scene.angle[i];
    const position = Vector.add(Vector.create(scene.x[i] * scale, scene.y[i] * scale), toCentroid(shape, scale, angle));
    return bodyOf(shape, position, scale, { ...material, angle, isSensor: scene.role === 'trigger' });
  });
  const setVelocity = (body: number, vx: number, vy: number): void => {
    Body.setVelocity(bodies[body], Vector.create((vx * scale) / 60, (vy * scale) / 60));
  };
  for (let i = 0; i < scene.count; i++) setVelocity(i, scene.vx[i], scene.vy[i]);
  Composite.add(engine.world, [...walls, ...bodies]);
  const trial: WorldTrial = {
    step() {
      Engine.update(engine, 1000 * dt);
    },
    read: () =>
      readBodies(bodies, scale, (body, i) => {
        const { x, y } = Vector.sub(body.position, toCentroid(scene.shapes[i], scale, body.angle));
        const velocity = Body.getVelocity(body);
        return { x, y, angle: body.angle, vx: 60 * velocity.x, vy: 60 * velocity.y };
      }),
    dispose() {
      Engine.clear(engine);
    },
  };
  return { engine, bodies, setVelocity, trial };
}

export const matterStarter = (): StartTrial => (scene) => startMatter(scene).trial;
