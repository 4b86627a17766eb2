import { load, type Scree } from 'scree2d';
import { find, make, messageOf, showText } from '../page/dom.js';
import { listenForGestures } from '../page/gestures.js';
import { Screen } from '../page/screen.js';
import { catalogue } from './catalogue.js';
import type { Exhibit } from './exhibit.js';
import type { Settings } from './settings.js';

const figuresEveryMs = 400;

/** Runs one exhibit at a time, and shows its figures or what went wrong. */
export class Theatre {
  readonly #screen: Screen;
  readonly #stage = find('#show .stage', HTMLElement);
  readonly #message = find('#show .message', HTMLElement);
  readonly #caption = find('#caption', HTMLElement);
  readonly #figures = find('#figures', HTMLElement);
  #scree: Scree | undefined;
  #exhibit: Exhibit | undefined;
  #status = 'Loading…';
  #lastFrame: number | undefined;
  #lastFigures = -Infinity;

  constructor(private readonly settings: Readonly<Settings>) {
    const canvas = find('#show canvas', HTMLCanvasElement);
    this.#screen = new Screen(canvas);
    listenForGestures(canvas, {
      moveView: (from, to, factor) => this.#exhibit?.gestures?.moveView?.(from, to, factor),
      press: (at) => this.#exhibit?.gestures?.press?.(at),
      drag: (from, to) => this.#exhibit?.gestures?.drag?.(from, to),
      release: () => this.#exhibit?.gestures?.release?.(),
      hover: (at) => this.#exhibit?.gestures?.hover?.(at),
    });
    load().then(
      (scree) => {
        this.#scree = scree;
        this.restart();
      },
      (error: unknown) => this.#fail(error),
    );
    requestAnimationFrame(this.#frame);
  }

  /** Opens the scene that the settings name. */
  restart(): void {
    if (!this.#scree) return;
    this.#close('');
    this.#screen.forgetPace();
    try {
      const venue = { scree: this.#scree, screen: this.#screen, stage: this.#stage, settings: this.settings };
      this.#exhibit = catalogue[this.settings.scene].open(venue);
    } catch (error) {
      this.#fail(error);
    }
  }

  #close(status: string): void {
    this.#exhibit?.dispose();
    this.#exhibit = undefined;
    this.#status = status;
    this.#lastFigures = -Infinity;
  }

  #fail(error: unknown): void {
    this.#close(`This scene cannot run: ${messageOf(error)}`);
  }

  readonly #frame = (now: number): void => {
    requestAnimationFrame(this.#frame);
    const seconds = Math.max(now - (this.#lastFrame ?? now), 0) / 1000;
    this.#lastFrame = now;
    try {
      if (!this.settings.paused) this.#exhibit?.advance(seconds);
      this.#exhibit?.draw(now);
      if (now - this.#lastFigures >= figuresEveryMs) this.#showFigures(now);
    } catch (error) {
      this.#fail(error);
    }
    showText(this.#caption, this.#exhibit?.caption ?? '');
    showText(this.#message, this.#status || (this.#exhibit?.trouble ?? ''));
  };

  #showFigures(now: number): void {
    this.#lastFigures = now;
    const figures = Object.entries(this.#exhibit?.takeFigures() ?? {});
    this.#figures.replaceChildren(
      ...figures.map(([caption, value]) => make('div', {}, make('dt', {}, caption), make('dd', {}, value))),
    );
  }
}
