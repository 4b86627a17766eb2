import { readCanvas, readRendererOptions } from './options.js';
import { GlRenderer } from './renderer.js';
import type { Renderer, RendererOptions } from './types.js';

export type { Camera, Drawable, DrawOptions, Lines, Renderer, RendererOptions } from './types.js';

/** Throws a ScreeError with the code 'unsupported' if the canvas gives no WebGL2 context. */
export function createRenderer(canvas: HTMLCanvasElement | OffscreenCanvas, options: RendererOptions = {}): Renderer {
  return new GlRenderer(readCanvas(canvas), readRendererOptions(options));
}
