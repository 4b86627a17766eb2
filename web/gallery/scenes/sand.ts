import type { World } from 'scree2d';
import type { Input, SceneHooks } from '../scene.js';

const grain = { friction: 0.6, rollingResistance: 0.5 };
const stripes = [0xffc94d, 0xe8a33d, 0xffe3a1, 0xc97f35];

// The units are pixels.
export function sand(world: World, input: Input): SceneHooks {
  world.configure({ gravity: { x: 0, y: -980 } });
  const floor = { type: 'box', width: 480, height: 20 } as const;
  world.add({ type: 'static', shape: floor, y: -10, ...grain });

  const colors: number[] = [];
  let steps = 0;
  return {
    view: { minX: -280, minY: -60, maxX: 280, maxY: 300 },
    before() {
      if (steps++ % 3 > 0) return;
      const spout = input.pointer?.x ?? 0;
      for (let lane = -2; lane <= 2; lane++) {
        const id = world.add({
          shape: { type: 'circle', radius: 2 + Math.random() },
          x: spout + 7 * lane + Math.random() - 0.5,
          y: 290,
          vy: -120,
          ...grain,
        });
        colors[world.indexOf(id)] = stripes[(steps >> 7) % 4];
      }
      const spilt = world.queryBox(-Infinity, -Infinity, Infinity, -200);
      for (const id of spilt) world.remove(id);
    },
    drawOptions: () => ({ colors }),
  };
}
