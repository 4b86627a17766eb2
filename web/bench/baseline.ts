// Enters two builds of the package on equal terms. For Node only.
import { build } from 'esbuild';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Adapters, Loader } from './contests/contest.js';
import type { ContestName } from './contests/index.js';

type AdaptersOf = (contest: ContestName) => Adapters;

const pathOf = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

/**
 * A private copy of the adapters, and of the libraries that they time, which imports a private copy of a package.
 * V8 keeps inline caches and optimised code per function, so with shared adapters one build would affect the other.
 */
async function isolatedAdapters(packageFolder: string): Promise<AdaptersOf> {
  const folder = mkdtempSync(join(tmpdir(), 'scree2d-bench-'));
  // Chunks and the .wasm are read on first use.
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  for (const path of ['package.json', 'dist']) {
    cpSync(join(packageFolder, path), join(folder, 'node_modules/scree2d', path), { recursive: true });
  }
  await build({
    entryPoints: [pathOf('contests/adapters.ts')],
    outdir: folder,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    // Keeps each peer in a chunk of its own, which is never loaded.
    splitting: true,
    format: 'esm',
    platform: 'node',
    external: ['scree2d'],
    logLevel: 'error',
  });
  const copy = (await import(pathToFileURL(join(folder, 'adapters.mjs')).href)) as { adaptersOf: AdaptersOf };
  return copy.adaptersOf;
}

/** The trial itself is labelled, because a wrapper would add to its time. */
function withBuild(loader: Loader, name: string): Loader {
  return async (threads) => {
    const start = await loader(threads);
    return async (scene, substeps) => Object.assign(await start(scene, substeps), { build: name });
  };
}

/** `wasm` on the working tree's package, and `baseline` on the one in `packageFolder`, each by the adapter of `wasm`. */
export async function baselineAdapters(packageFolder: string, commit: string): Promise<AdaptersOf> {
  const [current, baseline] = [await isolatedAdapters(pathOf('../..')), await isolatedAdapters(packageFolder)];
  return (contest) => {
    const loader = baseline(contest).wasm;
    return {
      wasm: current(contest).wasm,
      baseline: typeof loader === 'function' ? withBuild(loader, `commit ${commit.slice(0, 7)}`) : loader,
    };
  };
}
