// What the page runs. It knows nothing of worlds, so an exhibit need not have one.
import type { Scree } from 'scree2d';
import type { GestureTarget } from '../page/gestures.js';
import type { Screen } from '../page/screen.js';
import type { Settings } from './settings.js';

export interface Venue {
  scree: Scree;
  screen: Screen;
  /** Holds the screen's canvas, and any that an exhibit brings. */
  stage: HTMLElement;
  /** Live: the controls change them while an exhibit runs. */
  settings: Readonly<Settings>;
}

export interface Exhibit {
  readonly gestures?: GestureTarget;
  /** A line of text over the picture. */
  readonly caption?: string;
  /** Why there is no picture. */
  readonly trouble?: string;
  /** Not called while paused. */
  advance(seconds: number): void;
  draw(now: number): void;
  /** By caption, for the time since the last call. */
  takeFigures(): Record<string, string>;
  dispose(): void;
}
