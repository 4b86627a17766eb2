export { ScreeError } from './errors.js';
export { load } from './load.js';
export type {
  BodyDef,
  BodyId,
  BodyOptions,
  BodyState,
  Bounds,
  BroadPhase,
  Circles,
  Contact,
  Filter,
  Hit,
  Motion,
  Overlap,
  Scree,
  Shape,
  ShapeState,
  Vec2,
  World,
  WorldEvent,
  WorldOptions,
} from './types.js';
