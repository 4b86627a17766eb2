import { readFlag, readName, readNumber, readSeed, readThreads } from '../page/readers.js';
import type { Readers } from '../page/url-settings.js';

export const scenes = ['gas', 'sizes', 'pile', 'pit'] as const;
export const jsEngines = ['classic', 'typed'] as const;
export const minBodies = 100;
export const maxBodies = 1_000_000;
export const zoomRange = [0.001, 2000] as const;

/** The names are the URL's. */
export interface Settings {
  scene: (typeof scenes)[number];
  bodies: number;
  js: (typeof jsEngines)[number];
  /** Of the WebAssembly side. */
  threads: number;
  seed: number;
  grid: boolean;
  paused: boolean;
  /** 1 shows the scene as it opens. */
  zoom: number;
  /** The point in the middle of the picture, from 0 to 1 across the world. */
  x: number;
  y: number;
}

export const homeView = { zoom: 1, x: 0.5, y: 0.5 };
export const defaults: Settings = {
  scene: 'gas',
  bodies: 5000,
  js: 'classic',
  threads: 1,
  seed: 1,
  grid: false,
  paused: false,
  ...homeView,
};

export const readers: Readers<Settings> = {
  scene: (text) => readName('scene', text, scenes),
  bodies: (text) => readNumber('bodies', text, minBodies, maxBodies),
  js: (text) => readName('js', text, jsEngines),
  threads: readThreads,
  seed: readSeed,
  grid: (text) => readFlag('grid', text),
  paused: (text) => readFlag('paused', text),
  zoom: (text) => readNumber('zoom', text, ...zoomRange, false),
  x: (text) => readNumber('x', text, 0, 1, false),
  y: (text) => readNumber('y', text, 0, 1, false),
};
