// Body definitions into records, and records into body states.
import { asBoolean, asChoice, asNumber, asOptions, type Options, refusal, asNumberOrNull } from './checks.js';
import {
  bodyField,
  bodyTypes,
  Fields,
  heightNumbers,
  motionNumbers,
  optionFlags,
  optionNumbers,
  orNull,
} from './records.js';
import { readShapes, shapeExample, toShapeStates } from './shapes.js';
import type { BodyState } from './types.js';

const optionKeys = ['type', ...optionNumbers, ...optionFlags, ...heightNumbers];
const definitionKeys = ['shape', ...motionNumbers, ...optionKeys];
const toleratedKeys = ['inertia', 'centerX', 'centerY', 'asleep'];

function readNumbers(options: Options, names: readonly (keyof typeof bodyField)[], fields: Fields): void {
  for (const name of names) {
    const value = options[name];
    if (value !== undefined) fields.set(bodyField[name], asNumber(name, value));
  }
}

function readOptions(options: Options): Fields {
  const fields = new Fields();
  const { type } = options;
  for (const name of heightNumbers) {
    const value = options[name];
    if (value !== undefined) fields.setOrNull(bodyField[name], asNumberOrNull(name, value));
  }
  readNumbers(options, optionNumbers, fields);
  if (type !== undefined) fields.set(bodyField.type, asChoice('type', type, bodyTypes));
  for (const name of optionFlags) {
    const value = options[name];
    if (value !== undefined) fields.set(bodyField[name], +asBoolean(name, value));
  }
  return fields;
}

export function readBodyOptions(given: unknown): Fields {
  return readOptions(asOptions('options', given, optionKeys));
}

export function readBodyChanges(name: string, given: unknown): Fields {
  const options = asOptions(name, given, definitionKeys, toleratedKeys);
  const fields = readOptions(options);
  const { shape } = options;
  readNumbers(options, motionNumbers, fields);
  if (shape !== undefined) fields.shapes = readShapes(shape);
  return fields;
}

export function readBodyDefinition(given: unknown): Fields {
  const fields = readBodyChanges('def', given);
  if (fields.shapes.length === 0) throw refusal('shape', shapeExample, undefined);
  return fields;
}

export function toBodyState(record: Float64Array, shapes: Float64Array): BodyState {
  const field = bodyField;
  const state = {
    type: bodyTypes[record[field.type]],
    shape: toShapeStates(shapes),
    x: record[field.x],
    y: record[field.y],
    angle: record[field.angle],
    vx: record[field.vx],
    vy: record[field.vy],
    spin: record[field.spin],
    density: record[field.density],
    mass: record[field.mass],
    inertia: record[field.inertia],
    centerX: record[field.centerX],
    centerY: record[field.centerY],
    friction: record[field.friction],
    restitution: record[field.restitution],
    damping: record[field.damping],
    spinDamping: record[field.spinDamping],
    gravityScale: record[field.gravityScale],
    fixedRotation: record[field.fixedRotation] !== 0,
    layer: record[field.layer],
    sensor: record[field.sensor] !== 0,
    events: record[field.events] !== 0,
    tag: record[field.tag],
    elevation: orNull(record[field.elevation]),
    maxStep: orNull(record[field.maxStep]),
    maxDrop: orNull(record[field.maxDrop]),
    asleep: record[field.asleep] !== 0,
  };
  return state;
}
