import { readdirSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { serveSite } from '../../scripts/site.js';
import { isolationHeaders } from './site.js';

test('the server of npm start sends the isolation headers with pages and workers', async () => {
  const server = await serveSite();
  onTestFinished(() => server.close());
  const worker = readdirSync('build/site/assets').find((file) => file.startsWith('worker'));
  for (const path of ['', 'bench.html', `assets/${worker}`]) {
    const { ok, headers } = await fetch(server.resolvedUrls.local[0] + path, { method: 'HEAD' });
    expect(ok).toBe(true);
    for (const [name, value] of Object.entries(isolationHeaders)) expect(headers.get(name)).toBe(value);
  }
});
