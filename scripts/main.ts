// The tasks behind the npm scripts. Each installs what it lacks.
import { copyFileSync, cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readFlags, help } from '../web/bench/flags.js';
import { SettingError } from '../web/page/readers.js';
import { baselinePackage, resolveCommit } from './baseline.js';
import { buildFuzzer, buildNativeTests, buildRaceTests } from './cmake.js';
import { format, lint } from './lint.js';
import { buildPackage } from './package.js';
import { run, say, TaskError } from './shell.js';
import { buildSite, serveSite } from './site.js';
import { findChromium } from './toolchain/chromium.js';
import { findFirefox } from './toolchain/firefox.js';

async function build(): Promise<void> {
  buildPackage();
  await buildSite();
}

/**
 * Packs dist/ as it is; the arguments go to `npm pack`. The manifest loses its scripts, because npm warns whoever
 * installs a tarball that has a `prepare`, though it never runs it.
 */
function tarball(args: string[]): void {
  const manifest = JSON.parse(readFileSync('package.json', 'utf8')) as { files: string[] };
  const folder = mkdtempSync(join(tmpdir(), 'scree2d-'));
  try {
    for (const path of [...manifest.files, 'LICENSE', 'README.md'])
      cpSync(path, join(folder, path), { recursive: true });
    const shipped = { ...manifest, scripts: undefined, devDependencies: undefined };
    writeFileSync(join(folder, 'package.json'), `${JSON.stringify(shipped, undefined, 2)}\n`);
    run('npm', ['pack', folder, ...args], { toStdout: true });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function start(): Promise<void> {
  await build();
  await serveSite();
}

async function test(): Promise<void> {
  await build();
  buildNativeTests();
  run('build/native/scree_tests', ['--gtest_brief=1'], { toStdout: true });
  buildRaceTests();
  run('build/races/scree_tests', ['--gtest_brief=1'], { toStdout: true });
  const env = { CHROME_BIN: findChromium(), FIREFOX_BIN: findFirefox() };
  say('testing the API, the package and the pages');
  run('node_modules/.bin/vitest', ['run'], { env, toStdout: true });
  await lint();
  say('all checks passed');
}

function bench(args: string[]): void {
  const flags = readFlags(args);
  if (flags.help) {
    console.log(help);
    return;
  }
  const { baseline } = flags.plan;
  const commit = baseline === undefined ? undefined : resolveCommit(baseline);
  buildPackage();
  if (commit) baselinePackage(commit);
  // By its hash, because a branch may have moved during the builds.
  const pinned = commit ? ['--baseline', commit] : [];
  run(process.execPath, ['--import=tsx', 'web/bench/command.ts', ...args, ...pinned], { toStdout: true });
}

/** The arguments go to libFuzzer. */
function fuzz(args: string[]): void {
  buildFuzzer();
  mkdirSync('build/fuzz/corpus', { recursive: true });
  for (const format of ['format-1', 'format-2'])
    copyFileSync(`tests/api/fixtures/${format}.snapshot`, `build/fuzz/corpus/${format}`);
  const flags = ['-max_total_time=1200', '-timeout=20', '-malloc_limit_mb=256', '-artifact_prefix=build/fuzz/'];
  run('build/fuzz/scree_fuzz', [...flags, ...args, 'build/fuzz/corpus']);
}

/** Imported late, because the other tasks need not wait for TypeScript to load. */
async function docs(): Promise<void> {
  await (await import('./docs.js')).writeReference();
}

const tasks = new Map<string, (args: string[]) => unknown>(
  Object.entries({ start, build, package: buildPackage, tarball, test, lint, format, docs, bench, fuzz }),
);

try {
  const [name, ...args] = process.argv.slice(2);
  const task = tasks.get(name);
  if (!task) throw new TaskError(`there is no task "${name}"; choose from ${[...tasks.keys()].join(', ')}`);
  await task(args);
} catch (error) {
  if (!(error instanceof TaskError || error instanceof SettingError)) throw error;
  say(error.message);
  process.exitCode = error instanceof SettingError ? 2 : 1;
}
