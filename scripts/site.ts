import { build, type InlineConfig, preview, type PreviewServer } from 'vite';
import { say } from './shell.js';

const config: InlineConfig = {
  configFile: false,
  root: 'web',
  // Relative addresses, so that the site works from any folder of any host.
  base: './',
  logLevel: 'error',
  worker: { format: 'es' },
  build: {
    outDir: '../build/site',
    emptyOutDir: true,
    license: { fileName: 'licences.md' },
    rolldownOptions: {
      input: ['web/index.html', 'web/gallery.html', 'web/bench.html'],
      output: { comments: { legal: true } },
    },
  },
  // Threads need an isolated page. It also has a finer clock, and may run Box2D's SIMD build.
  preview: { headers: { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' } },
};

export async function buildSite(): Promise<void> {
  await build(config);
  say('the site is in build/site/');
}

export async function serveSite(): Promise<PreviewServer> {
  const server = await preview(config);
  console.log(`The demo is at ${server.resolvedUrls?.local.at(0) ?? 'an unknown address'} (Ctrl+C stops it)`);
  return server;
}
