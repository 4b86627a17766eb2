export type Canvas = HTMLCanvasElement | OffscreenCanvas;

export interface Size {
  width: number;
  height: number;
}

/** A canvas's size in CSS pixels, and the device pixels behind it. */
export class Surface {
  constructor(
    private readonly canvas: Canvas,
    private readonly givenRatio: number | undefined,
  ) {}

  get pixelRatio(): number {
    return this.givenRatio ?? ('style' in this.canvas ? devicePixelRatio : 1);
  }

  get size(): Size {
    const { canvas, pixelRatio } = this;
    const sizeOf = (devicePixels: number): number => Math.max(devicePixels, 1) / pixelRatio;
    return this.#sizeOnPage() ?? { width: sizeOf(canvas.width), height: sizeOf(canvas.height) };
  }

  #sizeOnPage(): Size | undefined {
    const { canvas } = this;
    if (!('style' in canvas) || canvas.clientWidth === 0 || canvas.clientHeight === 0) return undefined;
    const style = getComputedStyle(canvas);
    return {
      width: Math.max(canvas.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight), 1),
      height: Math.max(canvas.clientHeight - parseFloat(style.paddingTop) - parseFloat(style.paddingBottom), 1),
    };
  }

  /** Gives a canvas on a page as many device pixels as it covers. Any other keeps the size that its owner gave it. */
  resizeDrawingBuffer(): void {
    const { canvas, pixelRatio } = this;
    const size = this.#sizeOnPage();
    if (!size || !('style' in canvas)) return;
    const width = Math.max(Math.round(size.width * pixelRatio), 1);
    const height = Math.max(Math.round(size.height * pixelRatio), 1);
    if (canvas.width === width && canvas.height === height) return;

    const { width: cssWidth, height: cssHeight } = getComputedStyle(canvas);
    Object.assign(canvas, { width, height });
    // A canvas that CSS does not size is as large as its device pixels, and would grow with every frame.
    if (Math.abs(this.size.width - size.width) > 1) canvas.style.width = cssWidth;
    if (Math.abs(this.size.height - size.height) > 1) canvas.style.height = cssHeight;
  }
}
