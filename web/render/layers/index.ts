import { Circles } from './circles.js';
import { contactLines } from './contacts.js';
import { Figures } from './figures.js';
import type { Layer } from './layer.js';
import { linkLines } from './links.js';
import { boxOverlay, cellOverlay } from './rectangles.js';
import { Specks } from './specks.js';
import { Strokes } from './strokes.js';
import { Terrain } from './terrain.js';

/** From the back to the front. */
export const createLayers = (): Layer[] => [
  new Terrain(),
  new Figures(),
  new Specks(),
  new Circles(),
  new Strokes(linkLines),
  cellOverlay(),
  boxOverlay(),
  new Strokes(({ lines }) => lines),
  new Strokes(contactLines),
];
