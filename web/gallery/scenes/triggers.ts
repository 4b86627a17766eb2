import type { Shape, World } from 'scree2d';
import type { SceneHooks } from '../scene.js';

const shapes: Shape[] = [
  { type: 'circle', radius: 20 },
  { type: 'box', width: 40, height: 40 },
  { type: 'polygon', points: [0, 20, -20, -20, 20, -20] },
];
const lit = [0x3ee0c5, 0xffc94d, 0xff6b86];
const dim = 0x4a5c9c;
const between = (low: number, high: number) =>
  low + Math.random() * (high - low);

export function triggers(world: World): SceneHooks {
  const bounds = { minX: 0, minY: 0, maxX: 1500, maxY: 1100 };
  world.configure({ bounds });
  for (let i = 0; i < 300; i++) {
    world.add({
      shape: shapes[i % 3],
      sensor: true,
      tag: i,
      x: between(30, 1470),
      y: between(30, 1070),
      vx: between(-100, 100),
      vy: between(-100, 100),
      restitution: 1,
      friction: 0,
      fixedRotation: true,
    });
  }

  // Every 'begin' gets one 'end', so a count for each body stays true.
  const overlaps = new Uint32Array(300);
  return {
    view: bounds,
    bounds,
    after() {
      for (const event of world.events()) {
        if (event.type === 'break' || event.b === 0) continue; // 0 is a wall
        const { type, tagA, tagB } = event;
        overlaps[tagA] += type === 'begin' ? 1 : -1;
        overlaps[tagB] += type === 'begin' ? 1 : -1;
      }
    },
    drawOptions: () => ({
      colors: overlaps.map((count, i) => (count > 0 ? lit[i % 3] : dim)),
    }),
  };
}
