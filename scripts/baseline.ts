// The package as another commit builds it, for `npm run bench -- --baseline`.
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SettingError } from '../web/page/readers.js';
import { outputOf, run } from './shell.js';
import { cacheFolder, installOnce } from './toolchain/cache.js';

/** The full hash of the commit that a branch, tag or short hash names. */
export function resolveCommit(revision: string): string {
  const hash = outputOf('git', [
    'rev-parse',
    '--verify',
    '--quiet',
    '--end-of-options',
    `${revision}^{commit}`,
  ])?.trim();
  if (hash !== undefined && /^[\da-f]+$/.test(hash)) return hash;
  throw new SettingError(
    `baseline must be a commit of this git clone, not "${revision}". A shallow clone may need \`git fetch --unshallow\`.`,
  );
}

/** A folder of the cache with the commit's package.json and dist/. `commit` is a full hash. */
export function baselinePackage(commit: string): string {
  return installOnce(`baseline-${commit}`, `the package of commit ${commit.slice(0, 7)}`, (folder) => {
    const source = mkdtempSync(join(tmpdir(), 'scree2d-baseline-'));
    try {
      const archive = join(source, 'source.tar');
      run('git', ['archive', '--output', archive, commit]);
      run('tar', ['-xf', archive, '-C', source]);
      // It installs the commit's own npm packages, because the bundler's version is part of the build.
      run(process.execPath, [join(source, 'scripts/run.mjs'), 'package'], {
        // What is cached must be the plain release build, whatever this run was asked for.
        env: { SCREE2D_CACHE: cacheFolder(), SCREE2D_PROFILE: undefined },
        advice: `Commit ${commit.slice(0, 7)} cannot build its package, so choose another baseline.`,
      });
      for (const path of ['package.json', 'dist']) cpSync(join(source, path), join(folder, path), { recursive: true });
    } finally {
      rmSync(source, { recursive: true, force: true });
    }
  });
}
