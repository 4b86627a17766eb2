// Checks what the unity build would hide: the list of sources, the direction of includes, and each file on its own.
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { checkAll, complaintOf, cppFiles } from './cpp-files.js';
import { findEmscripten } from './toolchain/emscripten.js';

/** CMakeLists.txt names these itself. */
const perModule = ['cpp/core/threads.cpp', 'cpp/bindings/threaded/helpers.cpp'];

const coreFiles = (): string[] => cppFiles(/\.(cpp|h)$/).filter((file) => file.startsWith('cpp/'));
const includesOf = (text: string): string[] => Array.from(text.matchAll(/^#include "(.+)"/gm), ([, path]) => path);

/** `list` is the text of cpp/sources.cmake. */
export function layeringFault(list: string, file: string, text: string): string {
  const folders = Array.from(list.matchAll(/^scree_folder\((\w+)([^)]*)\)/gm), ([, name, sources]) => ({
    name,
    sources,
  }));
  const rankOf = (name: string): number => folders.findIndex((folder) => folder.name === name);
  const rank = rankOf(file.split('/')[1]);
  const needsListing = file.endsWith('.cpp') && !perModule.includes(file);
  if (rank < 0 || (needsListing && !folders[rank].sources.split(/\s+/).includes(basename(file)))) {
    return `${file} is not in cpp/sources.cmake`;
  }
  const wrong = includesOf(text).find((path) => rankOf(dirname(path)) < 0 || rankOf(dirname(path)) > rank);
  return wrong === undefined ? '' : `${file} includes ${wrong}, whose folder is not its own or above it`;
}

export async function checkLayers(): Promise<void> {
  const list = readFileSync('cpp/sources.cmake', 'utf8');
  await checkAll('the folders are out of order', coreFiles(), (file) =>
    layeringFault(list, file, readFileSync(file, 'utf8')),
  );
}

/** A source that begins with its own header has compiled that alone. */
function isCovered(file: string): boolean {
  const source = file.replace(/\.h$/, '.cpp');
  return (
    source !== file &&
    existsSync(source) &&
    join('cpp', /^#include .(.+).$/m.exec(readFileSync(source, 'utf8'))?.[1] ?? '') === file
  );
}

export async function compileEachAlone(): Promise<void> {
  const native =
    /^CMAKE_CXX_COMPILER:\w+=(.+)$/m.exec(readFileSync('build/native/CMakeCache.txt', 'utf8'))?.[1] ?? 'c++';
  const { emcmake, env } = findEmscripten();
  const files = coreFiles().filter((file) => !isCovered(file));
  await checkAll('these do not compile alone', files, (file) => {
    const args = ['-fsyntax-only', '-std=c++20', '-Icpp', '-w', '-x', 'c++', file];
    if (!file.startsWith('cpp/bindings')) return complaintOf(native, args);
    return complaintOf(emcmake.replace(/emcmake$/, 'em++'), ['-msimd128', ...args], env);
  });
}
