// The C++ files, and how to run a tool over them.
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { type Env, outputOf, TaskError } from './shell.js';
import { findEmscripten } from './toolchain/emscripten.js';

export function cppFiles(pattern: RegExp): string[] {
  return ['cpp', 'tests/cpp'].flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((file) => pattern.test(file))
      .map((file) => join(folder, file)),
  );
}

/** The bindings compile only against Emscripten's headers. */
export function bindingFlags(): string[] {
  const { emcmake, env } = findEmscripten();
  const flags = outputOf(emcmake.replace(/emcmake$/, 'em++'), ['--cflags'], env);
  if (flags === undefined) throw new TaskError('em++ --cflags failed.');
  const sysroot = /--sysroot=(.+?)(?: -|$)/m.exec(flags)?.[1] ?? '';
  const target = ['--target=wasm32-unknown-emscripten', `--sysroot=${sysroot}`, '-msimd128'];
  return [...target, '-isystem', join(sysroot, 'include/compat'), '-std=c++20', '-Icpp'];
}

export function nativeFlags(): string[] {
  const commands = JSON.parse(readFileSync('build/native/compile_commands.json', 'utf8')) as {
    file: string;
    command: string;
  }[];
  const command = commands.find(({ file }) => file.includes('scree_tests'))?.command ?? '';
  const systemHeaders = Array.from(command.matchAll(/-isystem (\S+)/g), ([, folder]) => `-isystem${folder}`);
  return ['-std=c++20', '-Icpp', '-DSCREE_FIXTURES=""', ...systemHeaders];
}

/** What the program prints if it fails; otherwise nothing. */
export async function complaintOf(program: string, args: string[], env: Env = {}): Promise<string> {
  try {
    await promisify(execFile)(program, args, { maxBuffer: 2 ** 26, env: { ...process.env, ...env } });
    return '';
  } catch (error) {
    const { stdout = '' } = error as { stdout?: string };
    return stdout === '' ? String(error) : stdout;
  }
}

/** Checks the items on all cores, and throws with every complaint. */
export async function checkAll<T>(
  heading: string,
  items: T[],
  check: (item: T) => string | Promise<string>,
): Promise<void> {
  const waiting = [...items];
  const complaints: string[] = [];
  const work = async (): Promise<void> => {
    for (let item = waiting.pop(); item !== undefined; item = waiting.pop()) complaints.push(await check(item));
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (complaints.some(Boolean)) throw new TaskError(`${heading}:\n${complaints.filter(Boolean).join('\n')}`);
}
