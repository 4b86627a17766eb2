// A bare page that loads the built package, as a user's would, with a few helpers on `window`.
import { readFileSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { visit } from './site.js';

const imports = { scree2d: './dist/index.js', 'scree2d/render': './dist/render/index.js' };
const html = `<!doctype html><link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports })}</script>
<canvas style="width: 200px; height: 200px"></canvas>`;

/** The canvas shows -10 to 10 both ways, on black. Pixels can be read only in the task that drew them. */
const helpers = `
  const [{ load, ScreeError }, { createRenderer }] = await Promise.all([import('scree2d'), import('scree2d/render')]);
  const scree = await load();
  const canvas = document.querySelector('canvas');
  const renderer = createRenderer(canvas, { background: 0 });
  renderer.camera.scale = 10;

  function pixelsOf(from = canvas) {
    const context = new OffscreenCanvas(from.width, from.height).getContext('2d');
    context.drawImage(from, 0, 0);
    const { data } = context.getImageData(0, 0, from.width, from.height);
    return Array.from({ length: data.length / 4 }, (_, i) => (data[4 * i] << 16) | (data[4 * i + 1] << 8) | data[4 * i + 2]);
  }
  function colorsAt(...points) {
    const pixels = pixelsOf();
    return points.map(([x, y]) => pixels[Math.floor(100 - 10 * y) * 200 + Math.floor(100 + 10 * x)]);
  }
  function failureOf(call) {
    try {
      call();
    } catch (error) {
      return error instanceof ScreeError ? error.code + ': ' + error.message : String(error);
    }
  }
  const litCount = (from) => pixelsOf(from).filter(Boolean).length;
  const world = scree.createWorld();
  Object.assign(window, { scree, createRenderer, canvas, renderer, world, pixelsOf, colorsAt, litCount, failureOf });`;

export async function openBarePage(browser, device) {
  const edit = (file) => (file.startsWith('dist/') ? readFileSync(file) : html);
  const visitor = await visit(browser, 'bare.html', { host: { edit }, device });
  onTestFinished(visitor.close);
  // WebGL reports a bad call as a warning.
  visitor.page.on('console', (message) => /INVALID_/.test(message.text()) && visitor.errors.push(message.text()));
  return visitor;
}

/** `source` is the body of a module. */
export const runModule = (page, source) =>
  page.evaluate(
    `import(URL.createObjectURL(new Blob([${JSON.stringify(source)}], { type: 'text/javascript' }))).then(() => {})`,
  );

export async function openRenderPage(browser, device) {
  const visitor = await openBarePage(browser, device);
  await runModule(visitor.page, helpers);
  return visitor;
}
