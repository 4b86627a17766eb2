import type { Exhibit, Venue } from './exhibit.js';
import type { Scene } from './scene.js';
import { bowl } from './scenes/bowl.js';
import { bridge } from './scenes/bridge.js';
import { bullets } from './scenes/bullets.js';
import { cloth } from './scenes/cloth.js';
import { horde } from './scenes/horde.js';
import { pile } from './scenes/pile.js';
import { pyramid } from './scenes/pyramid.js';
import { rays } from './scenes/rays.js';
import { rope } from './scenes/rope.js';
import { softball } from './scenes/softball.js';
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
  rope: {
    title: 'Rope',
    about: 'A weight 40 times as heavy as a bead of its rope swings into a stack.',
    open: inWorld(rope),
  },
  cloth: {
    title: 'Cloth',
    about: 'Drag the cloth, and pull hard to tear it. To cut it, start a stroke beside it.',
    open: inWorld(cloth),
  },
  bridge: {
    title: 'Bridge',
    about: '20 hinged planks carry a load. What has come to rest sleeps, and is dimmer.',
    open: inWorld(bridge),
  },
  softball: {
    title: 'Soft ball',
    about: 'Two rings of beads on springs, one soft and one firm. Squash them or throw them.',
    open: inWorld(softball),
  },
  bullets: {
    title: 'Bullets',
    about: 'Bullets cover 10 units a step. A line stops them, and they dig out tiles. Point to aim.',
    open: inWorld(bullets),
  },
  horde: {
    title: 'Horde',
    about:
      'Outrun 4,000 enemies with the arrows, WASD or a held finger. The gun aims itself. Lighter ground is higher, and two levels at once are a cliff.',
    open: inWorld(horde),
  },
};

const sources = import.meta.glob<string>('./scenes/**/*.ts', { query: '?raw', import: 'default', eager: true });

/** The scene's file, and then those in the folder of its name. */
export function sourceOf(name: string): string {
  const helpers = Object.entries(sources).filter(([path]) => path.startsWith(`./scenes/${name}/`));
  return sources[`./scenes/${name}.ts`] + helpers.map(([path, text]) => `\n// ${path.slice(2)}\n${text}`).join('');
}
