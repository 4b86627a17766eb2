import { expect, onTestFinished, test } from 'vitest';
import { adaptersOf } from '../../web/bench/contests/adapters.js';
import { contestNames, contests } from '../../web/bench/contests/index.js';

const stepless = ['rays', 'pairs', 'ticks', 'separate'];

test.each(contestNames.filter((name) => !stepless.includes(name)))('%s runs on the threads asked for', async (name) => {
  const start = await adaptersOf(name)['wasm-threads'](2);
  const trial = await start(contests[name].makeScene(contests[name].countFor?.(100) ?? 100, 1));
  onTestFinished(() => trial.dispose());
  trial.step();
  expect(trial.threads).toBe(2);
});

test.each(stepless)('%s says why threads sit out', (name) => {
  expect(adaptersOf(name)['wasm-threads']).toMatch(/only the step of a world/);
});
