// Installing from a git URL, where there is no dist/ and npm has to build one.
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { emptyProject, mechanics, program } from './project.js';

const quietly = ['--no-audit', '--no-fund', '--no-update-notifier'];

/** A repository of the working tree as it is now, committed or not, less what git ignores. */
function repository() {
  const { folder, run } = emptyProject();
  const settings = ['user.name=test', 'user.email=test@example.invalid', 'commit.gpgSign=false'];
  const git = (...args) => run('git', [...settings.flatMap((setting) => ['-c', setting]), ...args]);
  git('init', '--quiet', '--initial-branch=main');
  git(`--work-tree=${process.cwd()}`, 'add', '--all');
  git('commit', '--quiet', '--no-verify', '--message=Working tree');
  return `git+${pathToFileURL(folder)}`;
}

/**
 * A compiler cache, as ccache is: it hands over the object files that this checkout has made of the same sources, which
 * saves minutes. CMake, the compiler for any other file, the linker, the bundler and tsc all run.
 */
function compilerCache() {
  const script = `#!/bin/sh
    for argument; do [ "$previous" = -o ] && object=$argument; previous=$argument; done
    cp "$CHECKOUT/build/\${PWD##*/build/}/$object" "$object" 2>/dev/null || exec "$@"`;
  const launcher = emptyProject({ launcher: script }).path('launcher');
  chmodSync(launcher, 0o755);
  return { CMAKE_CXX_COMPILER_LAUNCHER: launcher, CHECKOUT: process.cwd() };
}

test('npm builds the package from a git URL, once, and it simulates', () => {
  const project = emptyProject({ 'main.js': program() }, compilerCache());
  const flags = [...quietly, '--prefer-offline', '--foreground-scripts'];
  const { stderr } = project.attempt('npm', ['install', ...flags, repository()]);
  expect(stderr.match(/the package is in dist/g)).toHaveLength(1);
  expect(JSON.parse(project.node('main.js'))).toEqual(mechanics);
  const filesIn = (folder) => readdirSync(folder, { recursive: true }).sort();
  expect(filesIn(project.path('node_modules/scree2d/dist'))).toEqual(filesIn('dist'));
}, 600_000);

test.each(['install', 'ci'])('npm %s in a clone builds nothing', (command) => {
  const { scripts } = JSON.parse(readFileSync('package.json', 'utf8'));
  // Without the rest of scripts/, any attempt to build fails.
  const clone = emptyProject({
    'package.json': JSON.stringify({ scripts }),
    'package-lock.json': '{ "lockfileVersion": 3, "packages": {} }',
    'scripts/run.mjs': readFileSync('scripts/run.mjs', 'utf8'),
  });
  const { stdout, stderr } = clone.attempt('npm', [command, '--offline', ...quietly]);
  expect(stdout + stderr).toContain(scripts.prepare);
  expect(stderr).not.toContain('scree2d:');
  expect(existsSync(clone.path('dist'))).toBe(false);
});
