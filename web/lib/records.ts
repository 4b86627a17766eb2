// The layouts of the records that cross the boundary. They mirror cpp/bindings/records.cpp.

function numbered<Name extends string>(...names: Name[]): Record<Name, number> {
  return Object.fromEntries(names.map((name, place) => [name, place])) as Record<Name, number>;
}

export const recordLength = 30;
/** Past any record: where a call has left a list in staging, and how many numbers it has. */
export const listField = { address: recordLength, length: recordLength + 1 };

export const motionNumbers = ['x', 'y', 'angle', 'vx', 'vy', 'spin'] as const;
export const optionNumbers = [
  'density',
  'mass',
  'friction',
  'restitution',
  'damping',
  'spinDamping',
  'gravityScale',
  'tag',
  'layer',
] as const;
export const optionFlags = ['fixedRotation', 'sensor', 'events'] as const;

export const heightNumbers = ['elevation', 'maxStep', 'maxDrop'] as const;
/** Stands for null in a record. */
const nullField = -Number.MAX_VALUE;

export const orNull = (field: number): number | null => (field === nullField ? null : field);

export const bodyField = numbered(
  ...motionNumbers,
  ...optionNumbers,
  'type',
  ...optionFlags,
  ...heightNumbers,
  'asleep',
  'inertia',
  'centerX',
  'centerY',
);

export const linkLengths = ['length', 'minLength', 'maxLength'] as const;
/** A point takes two fields. */
export const linkField = numbered(
  'a',
  'b',
  'point',
  'pointY',
  'anchorA',
  'anchorAY',
  'anchorB',
  'anchorBY',
  ...linkLengths,
  'hertz',
  'dampingRatio',
  'breakForce',
  'collide',
  'force',
);

export const settingField = numbered(
  'gravityX',
  'gravityY',
  'substeps',
  'restitutionThreshold',
  'fixedStep',
  'groundElevation',
  'resetRestitutionThreshold',
  'sleep',
  'broadPhase',
  'minX',
  'minY',
  'maxX',
  'maxY',
);

export const statField = numbered(
  'awake',
  'pairTests',
  'contacts',
  'saturated',
  'sortMs',
  'pairsMs',
  'contactsMs',
  'solveMs',
  'moveMs',
  'eventsMs',
);

export const statusField = numbered('argument', 'allowed', 'value', 'entry');

export const bodyTypes = ['dynamic', 'kinematic', 'static'] as const;
export const broadPhases = ['grid', 'quadtree', 'bvh', 'brute'] as const;
export const rules = ['block', 'overlap', 'ignore'] as const;
export const viewKind = numbered(
  'positions',
  'velocities',
  'angles',
  'radii',
  'tags',
  'blendedPositions',
  'blendedAngles',
  'boxes',
  'kinds',
  'shapeStamps',
  'elevations',
);

/** A record on its way in. It is filled apart from the module, because reading an option can run the caller's code. */
export class Fields {
  readonly values = new Array<number>(recordLength).fill(NaN);
  /** Bit i says whether field i is given. */
  present = 0;
  /** A body's shapes, if they are given. */
  shapes: number[] = [];

  set(field: number, value: number): void {
    this.values[field] = value;
    this.present |= 1 << field;
  }

  has(field: number): boolean {
    return (this.present & (1 << field)) !== 0;
  }

  setOrNull(field: number, value: number | null): void {
    // The one number that looks like null is refused like its neighbours.
    this.set(field, value === nullField ? nullField / 2 : (value ?? nullField));
  }
}
