import { ScreeError } from '../lib/errors.js';
import { Bodies } from './bodies.js';
import { SurfaceCamera } from './camera.js';
import { Gpu } from './gl/gpu.js';
import { createLayers } from './layers/index.js';
import type { Frame, Layer } from './layers/layer.js';
import { readDrawOptions, type RendererSettings } from './options.js';
import { type Canvas, Surface } from './surface.js';
import type { Renderer } from './types.js';

/** Outlines and dots reach this far past what they mark. */
const marginPixels = 4;

function openContext(canvas: Canvas): WebGL2RenderingContext {
  // The shaders smooth edges themselves, at less cost than multisampling.
  const gl = (canvas as OffscreenCanvas).getContext('webgl2', { alpha: false, antialias: false, depth: false });
  if (gl) return gl;
  const reasons = 'this browser has none, or the canvas already has another kind of context';
  throw new ScreeError('unsupported', `the renderer needs WebGL2: ${reasons}`);
}

export class GlRenderer implements Renderer {
  readonly camera: SurfaceCamera;
  readonly #gl: WebGL2RenderingContext;
  readonly #surface: Surface;
  #layers: Layer[] | undefined = createLayers();
  #gpu: Gpu | undefined;

  constructor(
    private readonly canvas: Canvas,
    private readonly settings: RendererSettings,
  ) {
    this.#gl = openContext(canvas);
    this.#surface = new Surface(canvas, settings.pixelRatio);
    this.camera = new SurfaceCamera(this.#surface, settings.up);
    canvas.addEventListener('webglcontextlost', this.#onContextLost);
  }

  readonly #onContextLost = (event: Event): void => {
    // Without this the browser would not give the context back.
    event.preventDefault();
    this.#gpu = undefined;
  };

  draw(world: unknown, options: unknown = {}): void {
    const layers = this.#layers;
    if (!layers) throw new ScreeError('disposed', 'this renderer has been disposed of');
    const settings = readDrawOptions(options);
    const bodies = new Bodies(world, settings.alpha);
    this.camera.follow(bodies);
    if (this.#gl.isContextLost()) return;

    const frame = { ...settings, ...this.#view(), bodies };
    for (const layer of layers) layer.gather(frame);
    this.#surface.resizeDrawingBuffer();
    this.#gpu ??= new Gpu(this.#gl);
    this.#gpu.clear(this.settings.background);
    for (const layer of layers) layer.draw(this.#gpu, frame.projection);
  }

  #view(): Pick<Frame, 'visible' | 'projection'> {
    const { x, y, scale } = this.camera;
    const { size, pixelRatio } = this.#surface;
    const halfWidth = (size.width / 2 + marginPixels) / scale;
    const halfHeight = (size.height / 2 + marginPixels) / scale;
    return {
      visible: { minX: x - halfWidth, minY: y - halfHeight, maxX: x + halfWidth, maxY: y + halfHeight },
      projection: {
        centre: [x, y],
        clipPerPixel: [2 / (size.width * pixelRatio), (2 * this.settings.up) / (size.height * pixelRatio)],
        pixelsPerUnit: scale * pixelRatio,
        pixelRatio,
      },
    };
  }

  dispose(): void {
    this.canvas.removeEventListener('webglcontextlost', this.#onContextLost);
    this.#gpu?.dispose();
    this.#gpu = this.#layers = undefined;
  }
}
