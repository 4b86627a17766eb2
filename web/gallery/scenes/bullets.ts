import type { BodyId, Shape, World } from 'scree2d';
import type { Input, SceneHooks } from '../scene.js';

const speed = 600; // 10 units in a step
const gun = { x: 0, y: 9 };
const [columns, rows, size] = [20, 36, 0.5];
const quarryX = 5;

export function bullets(world: World, input: Input): SceneHooks {
  const bounds = { minX: -15, minY: 0, maxX: 15, maxY: 18 };
  world.configure({ gravity: { x: 0, y: -10 }, bounds });
  world.setRule(1, 1, 'ignore'); // bullets pass each other
  const line: Shape = { type: 'capsule', length: 18, radius: 0 };
  world.add({ type: 'static', shape: line, x: -9, y: 9, angle: Math.PI / 2 });

  const cells = new Uint8Array(columns * rows).fill(1);
  const shape: Shape = { type: 'tiles', columns, size, cells };
  const quarry = world.add({ type: 'static', shape, x: quarryX });

  const flying = new Map<BodyId, { x: number; y: number }>();
  const trails: number[][] = []; // of the last few steps
  let [steps, dug] = [0, 0];

  function fire(angle: number) {
    const id = world.add({
      shape: { type: 'circle', radius: 0.12 },
      ...gun,
      vx: speed * Math.cos(angle),
      vy: speed * Math.sin(angle),
      restitution: 0.005,
      friction: 10, // so that it does not skid along what it hits
      fixedRotation: true,
      layer: 1,
      events: true,
    });
    flying.set(id, gun);
    if (flying.size > 200) remove([...flying.keys()][0]);
  }

  function remove(id: BodyId) {
    flying.delete(id);
    world.remove(id);
  }

  function dig(x: number, y: number) {
    const column = Math.floor((x - quarryX) / size);
    const cell = Math.floor(y / size) * columns + column;
    if (column < 0 || column >= columns || !cells[cell]) return;
    cells[cell] = 0;
    world.set(quarry, { shape });
    dug++;
  }

  return {
    view: bounds,
    bounds,
    before() {
      if (steps++ % 4 > 0) return;
      const { x, y } = input.pointer ?? {
        x: steps % 8 < 4 ? 9 : -9,
        y: gun.y + 7 * Math.sin(steps / 50),
      };
      fire(Math.atan2(y - gun.y, x - gun.x));
    },
    after() {
      const trail: number[] = [];
      if (trails.push(trail) > 10) trails.shift();
      for (const [id, from] of flying) {
        const at = 2 * world.indexOf(id);
        const [x, y] = [world.positions[at], world.positions[at + 1]];
        trail.push(from.x, from.y, x, y);
        flying.set(id, { x, y });
      }
      for (const event of world.events()) {
        if (event.type !== 'begin' || event.a !== quarry) continue;
        // The normal points out of the wall, so the cell is behind it.
        dig(event.x - 0.2 * event.nx, event.y - 0.2 * event.ny);
        remove(event.b);
      }
    },
    drawOptions: () => ({
      lines: [
        { xy: trails.flat(), color: 0xffc94d },
        { xy: [gun.x, gun.y, gun.x, gun.y], width: 14 },
      ],
    }),
    caption() {
      const through = world.queryBox(-15, 0, -9.2, 18).length;
      return `${String(through)} through the line · ${String(dug)} tiles dug`;
    },
  };
}
