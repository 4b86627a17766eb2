// Mouse and fingers on a canvas: one pointer drags or pans, two pinch, and the wheel zooms.
import type { Vec2 } from 'scree2d';

/** Points are CSS pixels from the canvas's top left. */
export interface GestureTarget {
  /** Zooms by `factor`, and brings what was under `from` under `to`. Without it, the wheel scrolls the page. */
  moveView?(from: Vec2, to: Vec2, factor: number): void;
  dragPans?(): boolean;
  press?(at: Vec2): void;
  drag?(from: Vec2, to: Vec2): void;
  /** Also when a second finger turns the drag into a pinch. */
  release?(): void;
  /** Undefined when the pointer leaves. */
  hover?(at: Vec2 | undefined): void;
}

export function listenForGestures(canvas: HTMLCanvasElement, target: GestureTarget): void {
  const pointers = new Map<number, Vec2>();
  const pixelOf = (event: MouseEvent): Vec2 => ({ x: event.offsetX, y: event.offsetY });
  const pans = (event: PointerEvent): boolean => event.shiftKey || event.buttons > 1 || (target.dragPans?.() ?? false);

  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(event));
    target.hover?.(pixelOf(event));
    if (pointers.size > 1) target.release?.();
    else if (!pans(event)) target.press?.(pixelOf(event));
  });
  canvas.addEventListener('lostpointercapture', (event) => {
    pointers.delete(event.pointerId);
    target.release?.();
  });
  canvas.addEventListener('pointerleave', () => target.hover?.(undefined));
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());

  canvas.addEventListener('pointermove', (event) => {
    const from = pointers.get(event.pointerId);
    const to = pixelOf(event);
    target.hover?.(to);
    if (!from) return;
    pointers.set(event.pointerId, to);
    const other = [...pointers.values()].find((point) => point !== to);
    if (other) {
      const middle = (point: Vec2): Vec2 => ({ x: (point.x + other.x) / 2, y: (point.y + other.y) / 2 });
      const span = (point: Vec2): number => Math.max(Math.hypot(point.x - other.x, point.y - other.y), 1);
      target.moveView?.(middle(from), middle(to), span(to) / span(from));
    } else if (pans(event)) {
      target.moveView?.(from, to, 1);
    } else {
      target.drag?.(from, to);
    }
  });

  canvas.addEventListener(
    'wheel',
    (event) => {
      if (!target.moveView) return;
      event.preventDefault();
      const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
      target.moveView(pixelOf(event), pixelOf(event), Math.exp(-pixels / 400));
    },
    { passive: false },
  );
}
