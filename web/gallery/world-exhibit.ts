import type { BroadPhase, Vec2, World } from 'scree2d';
import type { Camera } from 'scree2d/render';
import { figure } from '../page/figure.js';
import type { GestureTarget } from '../page/gestures.js';
import { wallLines } from '../page/walls.js';
import type { Exhibit, Venue } from './exhibit.js';
import { Grip } from './grip.js';
import { Keyboard } from './keyboard.js';
import type { Input, Play, Scene } from './scene.js';

/** How near a body a press must be, as a share of the scene's width. A finger is no pin. */
const reachInView = 0.02;
/** The range of the zoom, as multiples of the scene's width across the canvas. */
const [narrowestView, widestView] = [0.01, 8];

/** A scene in a world of its own: stepped, drawn, timed, and open to dragging. */
export class WorldExhibit implements Exhibit {
  readonly #world: World;
  readonly #play: Play;
  readonly #camera: Camera | undefined;
  readonly #keyboard: Keyboard | undefined;
  readonly #input: { -readonly [Key in keyof Input]: Input[Key] } = {
    pointer: undefined,
    pressed: false,
    keys: { x: 0, y: 0 },
    presses: 0,
  };
  /** Links are drawn as they stand, so blended bodies would trail behind theirs. */
  readonly #blends: boolean;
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
    this.#play = scene(this.#world, this.#input);
    this.#blends = this.#world.linkLines.length === 0;
    if (this.#play.player) this.#keyboard = new Keyboard(() => this.#input.presses++);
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
    press: () => {
      const at = this.#play.player ? undefined : this.#pointer;
      this.#grip?.release();
      this.#grip = at && Grip.take(this.#world, at, reachInView * this.#sceneWidth);
      this.#input.pressed = !this.#grip;
      this.#input.presses++;
    },
    release: () => {
      this.#grip?.release();
      this.#grip = undefined;
      this.#input.pressed = false;
    },
    moveView: (from, to, factor) => {
      if (!this.#camera) return;
      const { minX, maxX } = this.#camera.visible;
      const view = (maxX - minX) / this.#sceneWidth;
      this.#camera.zoom(Math.min(Math.max(factor, view / widestView), view / narrowestView), from);
      this.#camera.pan(to.x - from.x, to.y - from.y);
    },
  };

  get caption(): string | undefined {
    return this.#play.caption?.();
  }

  get trouble(): string {
    return this.venue.screen.trouble;
  }

  #followControls(): void {
    this.#input.pointer = this.#pointer;
    if (this.#keyboard) this.#input.keys = this.#keyboard.direction;
    const { broadPhase } = this.venue.settings;
    if (broadPhase !== this.#broadPhase) this.#world.configure({ broadPhase });
    this.#broadPhase = broadPhase;
  }

  advance(seconds: number): void {
    this.#followControls();
    if (this.#input.pointer) this.#grip?.pullTowards(this.#input.pointer);
    this.#alpha = this.#world.advance(seconds, {
      before: (dt) => this.#play.before?.(dt),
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
    this.#followControls();
    this.venue.screen.drawIfReady(now, (renderer) => {
      const { cells, boxes, contacts } = this.venue.settings;
      const look = this.#play.look?.() ?? {};
      const walls = this.#play.bounds ? [wallLines(this.#play.bounds)] : [];
      const lines = [...walls, ...(look.lines ?? [])];
      const alpha = this.#blends ? this.#alpha : undefined;
      this.#followPlayer(renderer.camera);
      renderer.draw(this.#world, { ...look, lines, alpha, cells, boxes, contacts });
    });
  }

  #followPlayer(camera: Camera): void {
    if (!this.#play.player) return;
    const at = 2 * this.#world.indexOf(this.#play.player);
    [camera.x, camera.y] = this.#world.interpolate(this.#alpha).subarray(at, at + 2);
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
    this.#keyboard?.dispose();
    this.#world.dispose();
  }
}
