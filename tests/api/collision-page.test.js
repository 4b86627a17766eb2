import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { totalOverlap, worstOverlap } from './items.js';

test('the samples of docs/collision.md run, one after the other, and do what the page says', () => {
  const samples = [...readFileSync('docs/collision.md', 'utf8').matchAll(/```js\n([^]*?)```/g)].map(([, code]) => code);
  const input = `${samples.join('\n')} console.log(JSON.stringify({ swarm, labels, result, nodes }));`;
  const output = execFileSync(process.execPath, ['--input-type=module'], { input, encoding: 'utf8' });
  const [pair, error, last] = output.trim().split('\n');
  const { swarm, labels, result, nodes } = JSON.parse(last);
  expect(pair).toBe('0 overlaps 1');
  expect(samples.join()).toContain(`// ${error}\n`);
  expect(swarm.x).toEqual([120, 122, 122, 125, 180, 181]);
  expect(worstOverlap(swarm, 1)).toBeLessThanOrEqual(0.01);
  expect(result.converged).toBe(true);
  expect([labels.x[0], labels.y[0]]).toEqual([100, 50]);
  expect(worstOverlap(labels, 2)).toBeLessThanOrEqual(0.01);
  const [x, y, radius] = ['x', 'y', 'r'].map((key) => nodes.map((node) => node[key]));
  expect(totalOverlap({ x, y, radius })).toBe(0);
});
