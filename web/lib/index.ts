export type { Boxes, Circles, CollideForce } from './array-types.js';
export { ScreeError } from './errors.js';
export { load } from './load.js';
export type {
  BodyDef,
  BodyId,
  BodyOptions,
  BodyState,
  Bounds,
  BroadPhase,
  Contact,
  Filter,
  Hit,
  LinkDef,
  LinkId,
  Motion,
  Overlap,
  Scree,
  Shape,
  ShapeState,
  Surface,
  Vec2,
  World,
  WorldEvent,
  WorldOptions,
} from './types.js';
