import type { Exhibit, Venue } from './exhibit.js';
import type { Scene } from './scene.js';
import { bowl } from './scenes/bowl.js';
import { pile } from './scenes/pile.js';
import { pyramid } from './scenes/pyramid.js';
import { rays } from './scenes/rays.js';
import { triggers } from './scenes/triggers.js';
import { WorldExhibit } from './world-exhibit.js';

interface Entry {
  title: string;
  about: string;
  open(venue: Venue): Exhibit;
}

const inWorld = (scene: Scene) => (venue: Venue) => new WorldExhibit(scene, venue);

/** By the name of the file in scenes/, which is also the name in the URL. */
export const catalogue: Record<string, Entry> = {
  triggers: {
    title: 'Triggers',
    about: '100 circles, 100 boxes and 100 triangles light up while they overlap.',
    open: inWorld(triggers),
  },
  pile: {
    title: 'Pile',
    about: 'Every shape, with concave stars and three-shape dumbbells, stirred by a paddle.',
    open: inWorld(pile),
  },
  pyramid: {
    title: 'Pyramid',
    about: '210 boxes stand until you knock them down. Throw the heavy ball, or pull out a box.',
    open: inWorld(pyramid),
  },
  bowl: {
    title: 'Bowl',
    about: 'A stream of circles fills one concave polygon, and what spills is removed.',
    open: inWorld(bowl),
  },
  rays: {
    title: 'Rays',
    about: '180 rays from the pointer stop at the first surface. The five nearest bodies are pink.',
    open: inWorld(rays),
  },
};

const sources = import.meta.glob<string>('./scenes/*.ts', { query: '?raw', import: 'default', eager: true });

export const sourceOf = (name: string): string => sources[`./scenes/${name}.ts`];
