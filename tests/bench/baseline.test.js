// The baseline engine, on stand-in packages and commits. command.test.js builds a real one.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { contestNames } from '../../web/bench/contests/index.js';

function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), 'scree2d test '));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(join(folder, path, '..'), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

const urlOf = (path) => pathToFileURL(resolve(path)).href;

/** In a process of its own, so that modules are loaded as in the command. */
function runModule(source, { cwd, env } = {}) {
  const args = [`--import=${urlOf('node_modules/tsx/dist/loader.mjs')}`, '--input-type=module', '-e', source];
  return spawnSync(process.execPath, args, { cwd, env: { ...process.env, ...env }, encoding: 'utf8' });
}

test('in every contest the baseline runs its own package, through its own copy of the code that runs wasm', () => {
  // Today's package, but for a mark on its memory figure.
  const marked = folderWith({
    'package.json': '{ "name": "scree2d", "type": "module", "exports": "./dist/marked.js" }',
    'dist/marked.js': `import * as real from './index.js';
      export const load = async (options) => Object.defineProperty(await real.load(options), 'memoryBytes', { value: 7 });`,
  });
  cpSync('dist', join(marked, 'dist'), { recursive: true });
  const temporary = folderWith({});
  const { stdout, stderr } = runModule(
    `import { baselineAdapters } from './web/bench/baseline.ts';
    import { adaptersOf } from './web/bench/contests/adapters.ts';
    import { contests } from './web/bench/contests/index.ts';
    const adaptersFor = await baselineAdapters(${JSON.stringify(marked)}, '0123456789');
    const rows = [];
    for (const [name, contest] of Object.entries(contests)) {
      const scene = contest.makeScene(contest.countFor?.(100) ?? 100, 1);
      const loaders = [adaptersFor(name).wasm, adaptersFor(name).baseline, adaptersOf(name).wasm];
      const trials = await Promise.all(loaders.map(async (loader) => (await loader(1))(scene)));
      const [wasm, baseline] = trials;
      for (const trial of trials) trial.step();
      const stiff = name === 'pit' && (await (await loaders[1](1))(scene, 16));
      if (stiff) stiff.step();
      rows.push({
        ...(stiff && { substeps: stiff.substeps() }),
        name,
        build: baseline.build,
        marked: trials.map((trial) => trial.memoryBytes() === 7),
        sameSource: String(wasm.step) === String(baseline.step),
        classes: new Set(trials.map((trial) => trial.hits?.constructor ?? trial.log?.constructor ?? {})).size,
      });
    }
    console.log(JSON.stringify(rows));`,
    { env: { TMPDIR: temporary } },
  );
  expect(stderr).toBe('');
  const expected = { build: 'commit 0123456', marked: [false, true, false], sameSource: true, classes: 3 };
  expect(JSON.parse(stdout)).toEqual(
    contestNames.map((name) => ({ name, ...expected, ...(name === 'pit' && { substeps: 16 }) })),
  );
  expect(readdirSync(temporary).filter((name) => name.startsWith('scree2d'))).toEqual([]);
});

/** A clone with one commit, whose build is `script`. */
function cloneBuiltBy(script) {
  const clone = folderWith({
    'package.json': '{}',
    'scripts/run.mjs': `import fs from 'node:fs'; process.chdir(import.meta.dirname + '/..'); console.log('building'); ${script}`,
  });
  const git = (...args) => execFileSync('git', args, { cwd: clone, encoding: 'utf8', stdio: 'pipe' });
  git('init');
  git('add', '.');
  git(
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.com',
    '-c',
    'commit.gpgsign=false',
    'commit',
    '-m',
    'Start',
  );
  const [cache, temporary] = [folderWith({}), folderWith({})];
  const source = `import { baselinePackage, resolveCommit } from '${urlOf('scripts/baseline.ts')}';
    console.log(baselinePackage(resolveCommit('HEAD')));`;
  const env = { SCREE2D_CACHE: cache, SCREE2D_PROFILE: '1', TMPDIR: temporary };
  return {
    clone,
    cached: join(cache, `baseline-${git('rev-parse', 'HEAD').trim()}`),
    build: () => runModule(source, { cwd: clone, env }),
    leftovers: () => readdirSync(temporary).filter((name) => name.startsWith('scree2d')),
  };
}

test('a commit is built once, as it was committed and without profiling, and only its package is kept', () => {
  const { clone, cached, build, leftovers } = cloneBuiltBy(
    `fs.mkdirSync('dist'); fs.writeFileSync('dist/built', process.argv[2] + ' ' + process.env.SCREE2D_PROFILE);`,
  );
  writeFileSync(join(clone, 'scripts/run.mjs'), 'process.exit(1);');
  expect(build()).toMatchObject({ stdout: `${cached}\n`, stderr: expect.stringMatching(/building/) });
  expect(readdirSync(cached).sort()).toEqual(['.installed', 'dist', 'package.json']);
  expect(readFileSync(join(cached, 'dist/built'), 'utf8')).toBe('package undefined');
  expect(leftovers()).toEqual([]);
  expect(build()).toMatchObject({ stdout: `${cached}\n`, stderr: '' });
});

test('a commit that cannot be built says so, and is not cached', () => {
  const { build, leftovers } = cloneBuiltBy('process.exit(1);');
  expect(build().stderr).toMatch(/Commit [\da-f]{7} cannot build its package/);
  expect(build().stderr).toMatch(/^building/m);
  expect(leftovers()).toEqual([]);
});
