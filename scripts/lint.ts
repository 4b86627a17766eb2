import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { outputOf, run, say, TaskError } from './shell.js';
import { findEmscripten } from './toolchain/emscripten.js';
import { findLinter } from './toolchain/native.js';

function cppFiles(pattern: RegExp): string[] {
  return ['cpp', 'tests/cpp'].flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((file) => pattern.test(file))
      .map((file) => join(folder, file)),
  );
}

export function format(): void {
  run(findLinter('clang-format'), ['-i', ...cppFiles(/\.(cpp|h)$/)]);
  run('node_modules/.bin/prettier', ['--write', '--log-level=warn', '.']);
}

/** The bindings compile only against Emscripten's headers. */
function bindingFlags(): string[] {
  const { emcmake, env } = findEmscripten();
  const flags = outputOf(emcmake.replace(/emcmake$/, 'em++'), ['--cflags'], env);
  if (flags === undefined) throw new TaskError('em++ --cflags failed.');
  const sysroot = /--sysroot=(.+?)(?: -|$)/m.exec(flags)?.[1] ?? '';
  const target = ['--target=wasm32-unknown-emscripten', `--sysroot=${sysroot}`, '-msimd128'];
  return ['--', ...target, '-isystem', join(sysroot, 'include/compat'), '-std=c++20', '-Icpp'];
}

/**
 * clang-tidy spends most of its time on the standard headers, so each folder is linted as one file, as it is built.
 */
function joinFolder(folder: string, files: string[]): { joined: string; placeOf: (line: number) => string } {
  const texts = files.map((file) => readFileSync(file, 'utf8'));
  const joined = join('build/tidy', `${folder.replaceAll('/', '-')}.cpp`);
  writeFileSync(joined, texts.join(''));
  const places = texts.flatMap((text, i) =>
    Array.from(text.matchAll(/\n/g), (_, line) => `${files[i]}:${String(line + 1)}`),
  );
  return { joined, placeOf: (line) => places[line - 1] };
}

function nativeFlags(): string[] {
  const commands = JSON.parse(readFileSync('build/native/compile_commands.json', 'utf8')) as {
    file: string;
    command: string;
  }[];
  const command = commands.find(({ file }) => file.includes('scree_tests'))?.command ?? '';
  const systemHeaders = Array.from(command.matchAll(/-isystem (\S+)/g), ([, folder]) => `-isystem${folder}`);
  return ['--', '-std=c++20', '-Icpp', '-DSCREE_SAMPLE_SNAPSHOT=""', ...systemHeaders];
}

export async function tidy(): Promise<void> {
  const program = findLinter('clang-tidy');
  const [bindings, native] = [bindingFlags(), nativeFlags()];
  const files = cppFiles(/\.cpp$/);
  const waiting = [...new Set(files.map(dirname))];
  const complaints: string[] = [];
  mkdirSync('build/tidy', { recursive: true });
  const work = async (): Promise<void> => {
    for (let folder = waiting.pop(); folder !== undefined; folder = waiting.pop()) {
      const { joined, placeOf } = joinFolder(
        folder,
        files.filter((file) => dirname(file) === folder),
      );
      const flags = [...(folder.startsWith('cpp/bindings') ? bindings : native), `-I${folder}`];
      const args = ['--quiet', '--checks=-readability-duplicate-include', joined, ...flags];
      await promisify(execFile)(program, args, { maxBuffer: 2 ** 26 }).catch((error: unknown) => {
        const said = (error as { stdout?: string }).stdout ?? '';
        const placed = said.replace(/\S*build\/tidy\/\S+?\.cpp:(\d+)/g, (_, line: string) => placeOf(Number(line)));
        complaints.push(placed === '' ? String(error) : placed);
      });
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (complaints.length > 0) throw new TaskError(`clang-tidy found faults:\n${complaints.join('\n')}`);
}

/** Needs the package and the native tests to be built. */
export async function lint(): Promise<void> {
  const advice = 'Run `npm run format`.';
  say('checking the format with clang-format and Prettier');
  run(findLinter('clang-format'), ['--dry-run', '--Werror', ...cppFiles(/\.(cpp|h)$/)], { advice });
  run('node_modules/.bin/prettier', ['--check', '--log-level=warn', '.'], { advice });
  say('checking the types with tsc');
  run('node_modules/.bin/tsc', ['-p', '.']);
  say('linting with ESLint');
  run('node_modules/.bin/eslint', ['--max-warnings=0', '.']);
  say('linting with clang-tidy');
  await tidy();
}
