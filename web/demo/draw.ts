import type { Renderer } from 'scree2d/render';
import { wallLines } from '../page/walls.js';
import type { Camera, Size } from './camera.js';
import type { Frame, SceneData } from './worker.js';

export type DrawData = SceneData & Frame;

const nothing = new Float32Array(0);

/** Without data, it clears the canvas. */
export function drawFrame(renderer: Renderer, drawData: DrawData | undefined, camera: Camera, size: Size): void {
  if (!drawData || size.width === 0 || size.height === 0) {
    renderer.draw({ positions: nothing, radii: nothing });
    return;
  }
  const { positions, radii, colors, cells, bounds, hasLid } = drawData;
  const middle = camera.toWorld({ x: size.width / 2, y: size.height / 2 }, size);
  Object.assign(renderer.camera, middle, { scale: camera.scale(size) });
  renderer.draw(
    { positions, radii, broadPhaseCells: () => cells ?? nothing },
    { colors, cells: true, lines: [wallLines(bounds, hasLid)] },
  );
}
