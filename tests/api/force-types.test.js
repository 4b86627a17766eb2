import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

const source = `import { forceSimulation, type ForceCollide, type SimulationNodeDatum } from 'd3-force';
  import { load } from 'scree2d';
  interface Bubble extends SimulationNodeDatum { r: number }
  const scree = await load();
  const named: ForceCollide<Bubble> = scree.forceCollide<Bubble>((node) => node.r).strength(0.5).iterations(2);
  const inferred: ForceCollide<Bubble> = scree.forceCollide((node) => node.r);
  const simulation = forceSimulation<Bubble>([{ r: 1 }])
    .force('a', named)
    .force('b', inferred)
    .force('c', scree.forceCollide())
    .force('d', scree.forceCollide(5).strength(0.7))
    .force('e', scree.forceCollide((node) => node.r))
    .force('f', scree.forceCollide<Bubble>().radius((node, i, nodes) => node.r + nodes[i].r))
    .force('g', scree.forceCollide().radius((node) => node.index ?? 1));
  simulation.force<ForceCollide<Bubble>>('a')?.radius(3);
  // @ts-expect-error
  scree.forceCollide<Bubble>((node) => node.size);
  // @ts-expect-error
  simulation.force('h', scree.forceCollide('5'));`;

test("the force is a ForceCollide to d3's types, and every call form that compiles with d3's does with ours", () => {
  // Inside the checkout, where both packages resolve.
  mkdirSync('build', { recursive: true });
  const folder = mkdtempSync('build/types-');
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const files = [join(folder, 'ours.ts'), join(folder, 'theirs.ts')];
  writeFileSync(files[0], source);
  writeFileSync(files[1], source.replace('await load()', "await import('d3-force')"));
  const flags = [
    '--ignoreConfig',
    '--strict',
    '--noEmit',
    '--target',
    'es2022',
    '--module',
    'node16',
    '--lib',
    'es2022',
  ];
  const { status, stdout } = spawnSync(resolve('node_modules/.bin/tsc'), [...flags, ...files], { encoding: 'utf8' });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});
