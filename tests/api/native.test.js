import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { everyFeature, meddle } from './every-feature.js';
import { run, scree } from './support.js';

test.each([
  ['in one stretch', 1, 1000],
  ['with changes in between', 100, 10],
])('1,000 steps give the same hashes natively, %s', (_, stretches, steps) => {
  const folder = mkdtempSync(join(tmpdir(), 'scree2d-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const world = everyFeature(scree);
  const [args, hashes] = [[], []];
  for (let stretch = 0; stretch < stretches; stretch++) {
    for (let change = 0; change < 10; change++) meddle(world, 10 * stretch + change);
    args.push(join(folder, `${stretch}`), `${steps}`);
    writeFileSync(args.at(-2), world.snapshot());
    run(world, steps);
    hashes.push(world.hash());
  }
  expect(execFileSync('build/native/scree_replay', args, { encoding: 'utf8' }).trim().split('\n')).toEqual(hashes);
});
