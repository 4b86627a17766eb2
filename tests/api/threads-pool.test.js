// Starting, idling and stopping threads in Node.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { load } from 'scree2d';
import { expect, onTestFinished, test } from 'vitest';
import { crowd } from '../package/simulation.js';
import { expectError } from './support.js';

const [plain, threaded] = ['dist/scree2d.wasm', 'dist/scree2d-threads.wasm'];

async function loadWith(options) {
  const scree = await load(options);
  onTestFinished(() => scree.dispose());
  return scree;
}

const { hash } = crowd(await load());

test('a process exits without dispose', () => {
  const source = `import { load } from 'scree2d';
    import { crowd } from './tests/package/simulation.js';
    console.log(crowd(await load({ threads: 3 })).threads);`;
  const options = { encoding: 'utf8', timeout: 60_000 };
  const ended = spawnSync(process.execPath, ['--input-type=module', '--eval', source], options);
  expect(ended).toMatchObject({ status: 0, stdout: '3\n', stderr: '' });
});

test('idle threads burn no CPU, and wake again', async () => {
  const scree = await loadWith({ threads: 4 });
  crowd(scree);
  // One spinning thread would use the whole spell. Polled, because the compiler works on for a while.
  const busyShare = async () => {
    const before = process.cpuUsage();
    await sleep(300);
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 300_000;
  };
  await expect.poll(busyShare, { timeout: 10_000 }).toBeLessThan(0.1);
  expect(crowd(scree)).toEqual({ threads: 4, hash });
});

test('dispose stops its own threads and no others, and twice is harmless', async () => {
  const other = await loadWith({ threads: 2 });
  const exits = [];
  const note = (worker) => exits.push(once(worker, 'exit'));
  process.on('worker', note);
  const scree = await load({ threads: 3 });
  process.off('worker', note);
  crowd(scree);
  scree.dispose();
  scree.dispose();
  expect(await Promise.all(exits)).toHaveLength(2);
  expectError(() => scree.createWorld(), 'disposed');
  expect(crowd(other)).toEqual({ threads: 2, hash });
});

test.each([
  ...[0, -1, 1.5, NaN, Infinity, '2', 'all', null, true].map((threads) => [threads, 'invalid-argument']),
  [65, 'limit'],
])('threads: %s is refused', async (threads, code) => {
  const message = expect.stringMatching(/^threads must be/);
  await expect(load({ threads })).rejects.toMatchObject({ name: 'ScreeError', code, message });
});

const auto = Math.min(availableParallelism(), 8);

test.each([
  [{ threads: 'auto' }, auto],
  [{ threads: 2, wasm: threaded }, 2],
  [{ threads: 'auto', wasm: threaded }, auto],
  [{ wasm: threaded }, 1],
  [{ threads: 'auto', wasm: plain }, 1],
])('load(%j) works', async (options, threads) => {
  expect(crowd(await loadWith(options))).toEqual({ threads, hash });
});

test.each([
  [{ threads: 2, wasm: plain }, /must be scree2d-threads\.wasm/],
  [{ threads: 2, wasm: 'no-such-file.wasm' }, /no-such-file/],
  [{ threads: 'auto', wasm: 'no-such-file.wasm' }, /no-such-file/],
])('load(%j) is refused', async (options, message) => {
  await expect(load(options)).rejects.toMatchObject({
    code: 'invalid-argument',
    message: expect.stringMatching(message),
  });
});
