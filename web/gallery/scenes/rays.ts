import type { Shape, World } from 'scree2d';
import type { Input, SceneHooks } from '../scene.js';

const shapes: Shape[] = [
  { type: 'circle', radius: 0.7 },
  { type: 'box', width: 1.6, height: 1 },
  { type: 'capsule', length: 1.4, radius: 0.35 },
  { type: 'polygon', points: [-1, -0.8, 0, -0.2, 1, -0.8, 0, 1] },
];
const drift = () => Math.random() - 0.5;

export function rays(world: World, input: Input): SceneHooks {
  const bounds = { minX: -20, minY: -15, maxX: 20, maxY: 15 };
  world.configure({ bounds });
  for (let i = 0; i < 63; i++) {
    world.add({
      shape: shapes[i % 4],
      x: 4.4 * ((i % 9) - 4) + 2 * drift(),
      y: 4.2 * (Math.floor(i / 9) - 3) + 2 * drift(),
      vx: drift(),
      vy: drift(),
      spin: drift(),
      angle: i,
      restitution: 0.9,
    });
  }

  function drawOptions() {
    const { x, y } = input.pointer ?? { x: 2, y: 2 };
    const colors = new Uint32Array(world.indexCount).fill(0x44507a);
    const filter = { ignore: world.queryPoint(x, y) };
    const beams: number[] = [];
    const dots: number[] = [];
    for (let i = 0; i < 180; i++) {
      const endX = x + 50 * Math.cos((i * Math.PI) / 90);
      const endY = y + 50 * Math.sin((i * Math.PI) / 90);
      const hit = world.raycast(x, y, endX, endY, filter);
      beams.push(x, y, hit?.x ?? endX, hit?.y ?? endY);
      if (!hit) continue;
      dots.push(hit.x, hit.y, hit.x, hit.y);
      colors[world.indexOf(hit.id)] = 0x3f8cff;
    }
    for (const id of world.nearest(x, y, 5)) {
      colors[world.indexOf(id)] = 0xff6b86;
    }
    const lines = [
      { xy: beams, color: 0xffc94d, width: 0.4 },
      { xy: dots, color: 0xfff2c9, width: 3.5 },
    ];
    return { colors, lines };
  }
  return { view: bounds, bounds, drawOptions };
}
