// World options into records.
import { asBoolean, asBounds, asChoice, asNumber, asOptions, asVec2, openSpace, type Options } from './checks.js';
import { broadPhases, Fields, settingField } from './records.js';

const settingKeys = [
  'gravity',
  'bounds',
  'broadPhase',
  'substeps',
  'sleep',
  'restitutionThreshold',
  'fixedStep',
  'groundElevation',
];

function readSettings(options: Options): Fields {
  const { gravity, bounds, broadPhase, substeps, sleep, restitutionThreshold, fixedStep, groundElevation } = options;
  const fields = new Fields();
  const field = settingField;
  if (sleep !== undefined) fields.set(field.sleep, +asBoolean('sleep', sleep));
  if (groundElevation !== undefined) fields.set(field.groundElevation, asNumber('groundElevation', groundElevation));

  if (gravity !== undefined) {
    const { x, y } = asVec2('gravity', gravity);
    fields.set(field.gravityX, x);
    fields.set(field.gravityY, y);
  }
  if (bounds !== undefined) {
    const sides = bounds === null ? openSpace : asBounds('bounds', bounds);
    for (const side of ['minX', 'minY', 'maxX', 'maxY'] as const) fields.set(field[side], sides[side]);
  }
  if (broadPhase !== undefined) {
    fields.set(field.broadPhase, asChoice('broadPhase', broadPhase, broadPhases));
  }
  if (substeps !== undefined) fields.set(field.substeps, asNumber('substeps', substeps));
  if (fixedStep !== undefined) fields.set(field.fixedStep, asNumber('fixedStep', fixedStep));
  if (restitutionThreshold === null) {
    fields.set(field.resetRestitutionThreshold, 1);
  } else if (restitutionThreshold !== undefined) {
    fields.set(field.restitutionThreshold, asNumber('restitutionThreshold', restitutionThreshold));
  }
  return fields;
}

export function readWorldOptions(given: unknown): { settings: Fields; capacity: number } {
  const options = asOptions('options', given, [...settingKeys, 'capacity']);
  const { capacity = 0 } = options;
  return { settings: readSettings(options), capacity: asNumber('capacity', capacity) };
}

export function readWorldChanges(given: unknown): Fields {
  return readSettings(asOptions('changes', given, settingKeys));
}
