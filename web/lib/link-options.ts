// Link definitions into records, and back.
import { asBoolean, asId, asNumber, asNumberOrNull, asOptions, asVec2, type Options, refusal } from './checks.js';
import { Fields, linkField, linkLengths, orNull } from './records.js';
import type { LinkDef, Vec2 } from './types.js';

const anchors = ['anchorA', 'anchorB'] as const;
/** What null stands for. */
const defaults = { hertz: 0, dampingRatio: 0, breakForce: Infinity };
const numbers = ['hertz', 'dampingRatio', 'breakForce'] as const;
const changeKeys = ['b', ...anchors, ...linkLengths, ...numbers, 'collide'];
const definitionKeys = ['a', ...changeKeys];
const endExample = 'the id of a body, or a point such as { x: 0, y: 0 }';

function readChanges(options: Options): Fields {
  const fields = new Fields();
  const setPoint = (field: number, { x, y }: Vec2): void => {
    fields.set(field, x);
    fields.set(field + 1, y);
  };
  const { b, collide } = options;
  if (typeof b === 'number') fields.set(linkField.b, asId(b, 'b'));
  else if (typeof b === 'object' && b !== null) setPoint(linkField.point, asVec2('b', b));
  else if (b !== undefined) throw refusal('b', endExample, b);
  for (const name of anchors) {
    const value = options[name];
    if (value !== undefined) setPoint(linkField[name], asVec2(name, value));
  }
  for (const name of linkLengths) {
    const value = options[name];
    if (value !== undefined) fields.setOrNull(linkField[name], asNumberOrNull(name, value));
  }
  for (const name of numbers) {
    const value = options[name];
    if (value !== undefined) fields.set(linkField[name], asNumber(name, value ?? defaults[name]));
  }
  if (collide !== undefined) fields.set(linkField.collide, +asBoolean('collide', collide));
  return fields;
}

export function readLinkDefinition(given: unknown): Fields {
  const options = asOptions('def', given, definitionKeys);
  const fields = readChanges(options);
  if (!fields.has(linkField.b) && !fields.has(linkField.point)) throw refusal('b', endExample, undefined);
  fields.set(linkField.a, asId(options.a, 'a'));
  return fields;
}

/** `a` is let through, so that what getLink() gives can be handed back, and is returned to be checked. */
export function readLinkChanges(given: unknown): { fields: Fields; a: unknown } {
  const options = asOptions('changes', given, changeKeys, ['a']);
  return { fields: readChanges(options), a: options.a };
}

export function toLinkDef(record: Float64Array): LinkDef {
  const pointAt = (field: number): Vec2 => ({ x: record[field], y: record[field + 1] });
  const def: LinkDef = {
    a: record[linkField.a],
    b: record[linkField.b] === 0 ? pointAt(linkField.point) : record[linkField.b],
    anchorA: pointAt(linkField.anchorA),
    anchorB: pointAt(linkField.anchorB),
    collide: record[linkField.collide] !== 0,
  };
  for (const name of linkLengths) {
    const length = orNull(record[linkField[name]]);
    if (length !== null) def[name] = length;
  }
  for (const name of numbers) {
    if (record[linkField[name]] !== defaults[name]) def[name] = record[linkField[name]];
  }
  return def;
}
