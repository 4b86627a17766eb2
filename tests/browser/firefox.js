// Headless Firefox on one page. Nothing drives it: the page must send its results to its own server.
import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

const offline = {
  // The backstop for services that have no switch. A page at a numeric address needs no look-up.
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.usage.uploadEnabled': false,
  'toolkit.telemetry.enabled': false,
  'app.normandy.enabled': false,
  'app.update.auto': false,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'browser.newtabpage.enabled': false,
  'dom.push.connection.enabled': false,
};

/** Firefox runs until the test ends. The promise only ever rejects: when it cannot start, or stops before that. */
export function openInFirefox(url) {
  // Not in /tmp, of which a Firefox from Snap sees a private one.
  const profile = mkdtempSync(resolve('build/firefox-'));
  const lines = Object.entries(offline).map(([name, value]) => `user_pref("${name}", ${value});\n`);
  writeFileSync(join(profile, 'user.js'), lines.join(''));
  const program = process.env.FIREFOX_BIN ?? 'firefox';
  const firefox = spawn(program, ['--headless', '--no-remote', '--profile', profile, url], {
    env: { ...process.env, MOZ_CRASHREPORTER_DISABLE: '1' },
    stdio: ['ignore', 'ignore', 'pipe'],
    // In a process group of its own, because the program may be a script that passes on no signal, as conda-forge's is.
    detached: true,
  });
  let said = '';
  firefox.stderr.on('data', (text) => (said += text));
  firefox.on('error', (error) => (said += `${error.message}. \`npm test\` installs Firefox; or set FIREFOX_BIN.`));
  const closed = new Promise((done) => firefox.on('close', done));
  onTestFinished(async () => {
    if (firefox.pid && firefox.exitCode === null && firefox.signalCode === null) process.kill(-firefox.pid, 'SIGKILL');
    await closed;
    rmSync(profile, { recursive: true, maxRetries: 5 });
  });
  return closed.then((status) => Promise.reject(new Error(`Firefox stopped with status ${status}: ${said}`)));
}
