import type { BroadPhase, Vec2, World } from 'scree2d';
import type { Camera, Lines } from 'scree2d/render';
import { figure } from '../page/figure.js';
import type { GestureTarget } from '../page/gestures.js';
import { wallLines } from '../page/walls.js';
import type { Exhibit, Venue } from './exhibit.js';
import { Grip } from './grip.js';
import type { Play, Scene } from './scene.js';

/** How near a body a press must be, as a share of the scene's width. A finger is no pin. */
const reachInView = 0.02;
/** The range of the zoom, as multiples of the scene's width across the canvas. */
const [narrowestView, widestView] = [0.01, 8];

/** A scene in a world of its own: stepped, drawn, timed, and open to dragging. */
export class WorldExhibit implements Exhibit {
  readonly #world: World;
  readonly #play: Play;
  readonly #camera: Camera | undefined;
  #broadPhase: BroadPhase;
  #pixel: Vec2 | undefined;
  #grip: Grip | undefined;
  #alpha = 1;
  #timed = { steps: 0, ms: 0, pairsMs: 0 };
  #times = { 'ms for pairs': '–', 'ms a step': '–' };

  constructor(
    scene: Scene,
    private readonly venue: Venue,
  ) {
    this.#broadPhase = venue.settings.broadPhase;
    this.#world = venue.scree.createWorld({ broadPhase: this.#broadPhase });
    this.#camera = venue.screen.renderer?.camera;
    const pointer = (): Vec2 | undefined => this.#pointer;
    this.#play = scene(this.#world, {
      get pointer() {
        return pointer();
      },
    });
    this.#camera?.fit(this.#play.view);
  }

  get #pointer(): Vec2 | undefined {
    return this.#pixel && this.#camera?.toWorld(this.#pixel);
  }

  get #sceneWidth(): number {
    return this.#play.view.maxX - this.#play.view.minX;
  }

  readonly gestures: GestureTarget = {
    hover: (pixel) => (this.#pixel = pixel),
    press: () => (this.#grip = this.#pointer && Grip.take(this.#world, this.#pointer, reachInView * this.#sceneWidth)),
    release: () => (this.#grip = undefined),
    moveView: (from, to, factor) => {
      if (!this.#camera) return;
      const { minX, maxX } = this.#camera.visible;
      const view = (maxX - minX) / this.#sceneWidth;
      this.#camera.zoom(Math.min(Math.max(factor, view / widestView), view / narrowestView), from);
      this.#camera.pan(to.x - from.x, to.y - from.y);
    },
  };

  #followSettings(): void {
    const { broadPhase } = this.venue.settings;
    if (broadPhase !== this.#broadPhase) this.#world.configure({ broadPhase });
    this.#broadPhase = broadPhase;
  }

  advance(seconds: number): void {
    this.#followSettings();
    const pointer = this.#pointer;
    this.#alpha = this.#world.advance(seconds, {
      before: (dt) => {
        this.#play.before?.(dt);
        if (pointer) this.#grip?.pullTowards(pointer, dt);
      },
      after: () => {
        const { total, pairs } = this.#world.stats().ms;
        this.#timed.steps++;
        this.#timed.ms += total;
        this.#timed.pairsMs += pairs;
        this.#play.after?.();
      },
    });
  }

  draw(now: number): void {
    this.#followSettings();
    this.venue.screen.drawIfReady(now, (renderer) => {
      const { cells, boxes, contacts } = this.venue.settings;
      const look = this.#play.look?.() ?? {};
      const walls = this.#play.bounds ? [wallLines(this.#play.bounds)] : [];
      const lines = [...walls, ...(look.lines ?? []), ...this.#tether()];
      renderer.draw(this.#world, { ...look, lines, alpha: this.#alpha, cells, boxes, contacts });
    });
  }

  #tether(): Lines[] {
    const [held, pointer] = [this.#grip?.position, this.#pointer];
    if (!held || !pointer) return [];
    return [
      { xy: [held.x, held.y, pointer.x, pointer.y], width: 1.5 },
      { xy: [held.x, held.y, held.x, held.y], width: 7 },
    ];
  }

  takeFigures(): Record<string, string> {
    const { steps, ms, pairsMs } = this.#timed;
    // Means, because a browser's clock can be coarser than one step.
    if (steps > 0) this.#times = { 'ms for pairs': (pairsMs / steps).toFixed(2), 'ms a step': (ms / steps).toFixed(2) };
    this.#timed = { steps: 0, ms: 0, pairsMs: 0 };
    const { pairTests, contacts } = this.#world.stats();
    return {
      bodies: figure(this.#world.count),
      contacts: figure(contacts),
      'pair tests': figure(pairTests),
      ...this.#times,
    };
  }

  dispose(): void {
    this.#world.dispose();
  }
}
