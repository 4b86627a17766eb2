import type { BroadPhase } from 'scree2d';
import { readFlag, readName } from '../page/readers.js';
import type { Readers } from '../page/url-settings.js';
import { catalogue } from './catalogue.js';

export const broadPhases: BroadPhase[] = ['grid', 'quadtree', 'bvh', 'brute'];
export const forces = ['scree2d', 'd3'] as const;
export const overlays = ['cells', 'boxes', 'contacts'] as const;

/** The names are the URL's. */
export interface Settings extends Record<(typeof overlays)[number], boolean> {
  scene: string;
  broadPhase: BroadPhase;
  force: (typeof forces)[number];
  paused: boolean;
}

export const defaults: Settings = {
  scene: 'triggers',
  broadPhase: 'grid',
  force: 'scree2d',
  cells: false,
  boxes: false,
  contacts: false,
  paused: false,
};

export const readers: Readers<Settings> = {
  scene: (text) => readName('scene', text, Object.keys(catalogue)),
  broadPhase: (text) => readName('broadPhase', text, broadPhases),
  force: (text) => readName('force', text, forces),
  cells: (text) => readFlag('cells', text),
  boxes: (text) => readFlag('boxes', text),
  contacts: (text) => readFlag('contacts', text),
  paused: (text) => readFlag('paused', text),
};
