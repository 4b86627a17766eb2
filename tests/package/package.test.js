// The packed tarball, installed outside the checkout.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, expect, test } from 'vitest';

const project = mkdtempSync(join(tmpdir(), 'scree2d-'));
afterAll(() => rmSync(project, { recursive: true }));

const output = (program, args, cwd = project) => execFileSync(program, args, { cwd, encoding: 'utf8' });
const [packed] = Object.values(
  JSON.parse(output('npm', ['pack', '--json', '--ignore-scripts', `--pack-destination=${project}`], '.')),
);
writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
output('npm', ['install', '--offline', '--no-audit', '--no-fund', `./${packed.filename}`]);

function runProgram(name, source) {
  writeFileSync(join(project, name), source);
  return output(process.execPath, [name]);
}

const samplesIn = (page) => [...readFileSync(page, 'utf8').matchAll(/```js\n([^]*?)```/g)].map((match) => match[1]);

test('it holds the module, its types and the .wasm, depends on nothing, and names no path of this machine', () => {
  const files = packed.files.map(({ path }) => path);
  const manifest = JSON.parse(readFileSync(join(project, 'node_modules/scree2d/package.json'), 'utf8'));
  expect(files).toEqual(expect.arrayContaining(['dist/index.js', 'dist/index.d.ts', 'dist/scree2d.wasm', 'LICENSE']));
  expect(files).toEqual(expect.arrayContaining(['dist/render/index.js', 'dist/render/index.d.ts']));
  expect(files.filter((path) => !/^(dist\/|LICENSE|README.md|package.json)/.test(path))).toEqual([]);
  expect(manifest.dependencies).toBeUndefined();
  expect(files.filter((path) => readFileSync(path, 'latin1').includes(`${process.cwd()}/`))).toEqual([]);
  expect(output(resolve('node_modules/.bin/publint'), ['--strict', packed.filename])).toMatch(/All good/);
});

test('it exports only what is meant to be kept, also to CommonJS', () => {
  const source = "import('scree2d').then((api) => console.log(Object.keys(api).join()));";
  expect(runProgram('names.cjs', source)).toBe('ScreeError,load\n');
});

test('the renderer is an entry of its own, which leads to no WebAssembly and throws the same ScreeError', () => {
  const source = `import { ScreeError } from 'scree2d';
    import * as render from 'scree2d/render';
    try { render.createRenderer(null); } catch (error) { console.log(Object.keys(render).join(), error instanceof ScreeError); }`;
  expect(runProgram('render.js', source)).toBe('createRenderer true\n');
  writeFileSync(join(project, 'only-render.js'), "export * from 'scree2d/render';");
  expect(output(resolve('node_modules/.bin/esbuild'), ['--bundle', 'only-render.js'])).not.toMatch(
    /WebAssembly|\.wasm/,
  );
});

test.each(['scree2d', 'scree2d/render'])("%s bundles for a browser, and earcut's licence goes with it", (entry) => {
  writeFileSync(join(project, 'entry.js'), `export * from '${entry}';`);
  const bundle = output(resolve('node_modules/.bin/esbuild'), ['--bundle', '--minify', '--format=esm', 'entry.js']);
  const words = (text) => text.trim().split(/\s+/).join(' ');
  expect(words(bundle)).toContain(words(readFileSync('node_modules/earcut/LICENSE', 'utf8')));
});

test('the import that only Node reaches is marked for bundlers to leave alone', () => {
  const imports = readFileSync('dist/index.js', 'utf8').match(/\bimport\(.*?\)/g);
  expect(imports).toEqual([expect.stringMatching(/webpackIgnore: true.*@vite-ignore \*\/ \w+\)/)]);
});

test("the README's example runs, and leaves a pile that stands on the floor", () => {
  const [example] = samplesIn('README.md');
  const check = 'const ys = world.positions.filter((_, i) => i % 2).sort(); console.log(ys.length, ys[0], ys.at(-1));';
  const [count, lowest, highest] = runProgram('readme.js', example + check)
    .trim()
    .split('\n')
    .at(-1)
    .split(' ')
    .map(Number);
  expect(example.trim().split('\n').length).toBeLessThanOrEqual(10);
  expect(count).toBe(100_000);
  expect(lowest).toBeCloseTo(0.5, 1);
  // Fifty rows of diameter 1 stand between 0.8 * 50 high, nested, and 50, in columns.
  expect(highest).toBeGreaterThan(40);
  expect(highest).toBeLessThan(51);
});

test("the guide's samples run, one after the other", () => {
  expect(runProgram('guide.js', samplesIn('docs/guide.md').join('\n'))).toMatch(/invalid-argument/);
});

test.each([
  ['shapes', /entered[^]*hit with impulse[^]*on the ground: true\n0 .* true/],
  ['levels', /tension 40[^]*height 1 5\nthrough the gap null/],
  ['snapshots', /same future: true/],
])('the samples of docs/%s.md run, and print what they say', (page, output) => {
  expect(runProgram(`${page}.js`, samplesIn(`docs/${page}.md`).join('\n'))).toMatch(output);
});

test.each([
  ['node16', 'node16', 'es2022'],
  ['esnext', 'bundler', 'es2022,dom'],
])('its types compile strictly as module %s, resolved by %s, with the libraries %s', (module, resolution, lib) => {
  const source = `import { load, ScreeError, type BodyState, type World } from 'scree2d';
    const world: World = (await load()).createWorld({ gravity: { x: 0, y: 1 }, sleep: false });
    const state: BodyState = world.get(world.add({ shape: { type: 'circle', radius: 1 } }));
    world.set(world.add(state), state);
    export const isLimit = (error: unknown): boolean => error instanceof ScreeError && error.code === 'limit';
    // @ts-expect-error
    world.add({ shape: { type: 'circle' } });`;
  writeFileSync(join(project, 'typed.ts'), source);
  const flags = ['--strict', '--noEmit', '--target', 'es2022', '--module', module, '--moduleResolution', resolution];
  expect(output(resolve('node_modules/.bin/tsc'), [...flags, '--lib', lib, 'typed.ts'])).toBe('');
});

test.each([
  ['node16', 'node16'],
  ['esnext', 'bundler'],
])("the renderer's types compile strictly as module %s, resolved by %s", (module, resolution) => {
  const source = `import type { World } from 'scree2d';
    import { createRenderer, type Renderer } from 'scree2d/render';
    declare const world: World;
    const renderer: Renderer = createRenderer(new OffscreenCanvas(1, 1), { yAxis: 'down' });
    renderer.camera.fit(world);
    renderer.draw(world, { alpha: world.advance(1), colors: new Uint32Array(1), lines: [{ xy: [0, 0, 1, 1] }] });
    renderer.draw({ positions: world.positions, radii: world.radii });
    // @ts-expect-error
    renderer.draw({ positions: world.positions });`;
  writeFileSync(join(project, 'typed.ts'), source);
  const flags = ['--strict', '--noEmit', '--target', 'es2022', '--module', module, '--moduleResolution', resolution];
  expect(output(resolve('node_modules/.bin/tsc'), [...flags, '--lib', 'es2022,dom', 'typed.ts'])).toBe('');
});
