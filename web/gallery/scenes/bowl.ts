import type { World } from 'scree2d';
import type { SceneHooks } from '../scene.js';

const arc = (radius: number) =>
  Array.from({ length: 25 }, (_, i) => ({
    x: radius * Math.cos((i * Math.PI) / 24),
    y: -radius * Math.sin((i * Math.PI) / 24),
  }));
const stripes = [0x3f8cff, 0x3ee0c5, 0xffc94d, 0xff6b86];

export function bowl(world: World): SceneHooks {
  world.configure({ gravity: { x: 0, y: -10 } });
  const points = [...arc(11), ...arc(10).reverse()];
  world.add({ type: 'static', shape: { type: 'polygon', points } });

  const colors: number[] = [];
  let steps = 0;
  return {
    view: { minX: -15, minY: -12, maxX: 15, maxY: 10 },
    before() {
      if (steps++ % 4 > 0) return;
      const sway = 4 * Math.sin(steps / 120);
      for (let lane = -2; lane <= 2; lane++) {
        const id = world.add({
          shape: { type: 'circle', radius: 0.16 + 0.1 * Math.random() },
          x: sway + 0.56 * lane,
          y: 9.5,
          vy: -8,
        });
        colors[world.indexOf(id)] = stripes[(steps >> 7) % 4];
      }
      const spilt = world.queryBox(-Infinity, -Infinity, Infinity, -20);
      for (const id of spilt) world.remove(id);
    },
    drawOptions: () => ({ colors }),
  };
}
