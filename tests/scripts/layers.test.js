import { expect, test } from 'vitest';
import { layeringFault } from '../../scripts/layers.ts';

const list = 'scree_folder(low\n  FOR_SPEED a.cpp)\nscree_folder(high\n  FOR_SPEED b.cpp\n  FOR_SIZE c.cpp)\n';

test('a listed file may include from its own folder and those listed before it', () => {
  expect(layeringFault(list, 'cpp/high/c.cpp', '#include "high/c.h"\n#include "low/a.h"\n')).toBe('');
});

test('an include against the order, an unlisted source and an unlisted folder are faults', () => {
  expect(layeringFault(list, 'cpp/low/a.h', '#include "high/b.h"\n')).toMatch(/includes high\/b.h/);
  expect(layeringFault(list, 'cpp/low/b.cpp', '')).toMatch(/not in cpp\/sources.cmake/);
  expect(layeringFault(list, 'cpp/other/a.h', '')).toMatch(/not in cpp\/sources.cmake/);
});
