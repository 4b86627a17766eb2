import { join } from 'node:path';
import { isExecutable, outputOf, run, say, TaskError, which } from '../shell.js';
import { condaPackages, micromambaAdvice } from './cache.js';

const advice = `Install Firefox, set FIREFOX_BIN to one, or ${micromambaAdvice}.`;

function installed(): string | undefined {
  return [...['firefox', 'firefox-esr'].map(which), '/Applications/Firefox.app/Contents/MacOS/firefox'].find(
    (path) => path !== undefined && isExecutable(path),
  );
}

/** Debian has the package, but Ubuntu does not. */
function fromApt(): string | undefined {
  if (process.getuid?.() !== 0 || !which('apt-get')) return undefined;
  const options = { env: { DEBIAN_FRONTEND: 'noninteractive' }, advice };
  run('apt-get', ['update', '-qq'], options);
  if (outputOf('apt-get', ['install', '--simulate', 'firefox-esr']) === undefined) return undefined;
  say('installing Firefox with apt-get');
  run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'firefox-esr'], options);
  return installed();
}

function fromConda(): string | undefined {
  return which('micromamba') && join(condaPackages(['firefox']), 'bin/firefox');
}

export function findFirefox(): string {
  const found = process.env.FIREFOX_BIN ?? installed() ?? fromApt() ?? fromConda();
  if (!found) throw new TaskError(`the tests need Firefox. ${advice}`);
  return found;
}
