// The limits that take much memory, and running out of it. The cases are in capped.js.
import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

const pagesPerMegabyte = 16;

test.each([
  ['a world holds and steps 4,194,304 bodies, and refuses one more', 'bodies', 2048],
  ['findPairs takes 4,194,304 items', 'items', 1024],
  ['an array of shapes is refused before it exhausts the host', 'shapes', 64],
  ['a call that runs out of memory can be made again, and the future is the same', 'outOfMemory', 16],
  ['a world that has filled the memory steps again once bodies are removed', 'fullOfBodies', 16],
  ['a step gives up once the contacts of two bodies have filled the memory', 'billionsOfContacts', 128],
  ['a huge argument that is refused does not keep its memory', 'hugeRefusal', 16],
  ['memory works up to 2 GB, and more is refused', 'twoGigabytes', 4096],
])('%s', (_, name, megabytes) => {
  const caps = [`--wasm-max-mem-pages=${megabytes * pagesPerMegabyte}`, '--max-old-space-size=512'];
  const { status, stderr } = spawnSync(process.execPath, [...caps, 'tests/api/capped.js', name], {
    encoding: 'utf8',
    timeout: 150_000,
  });
  // The start can be a whole line of minified code.
  expect(status, stderr.slice(-2000)).toBe(0);
});
