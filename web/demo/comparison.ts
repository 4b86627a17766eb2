import { find, showText } from '../page/dom.js';
import { formatNumber } from '../page/format.js';
import { Camera } from './camera.js';
import { findLimit } from './limit.js';
import { maxBodies, type Settings } from './settings.js';
import { Side } from './side.js';
import type { Setup } from './worker.js';

const jsExcludedMessage =
  'The JS grids sit this one out. They only bounce circles apart, and a pile needs a solver for friction and ' +
  'resting contact.';
const isPile = (scene: Settings['scene']): boolean => scene === 'pile' || scene === 'pit';
const statsEveryMs = 200;
/** Below this, a browser's clock says more about itself than about the step. */
const minTimeMs = 0.01;
/** For finding the limit. A pile's step costs most once its rows have landed on each other. */
const warmUpSteps = { gas: 20, sizes: 20, pile: 150, pit: 150 };
const timedSteps = 16;

/** The two sides together: starting them, passing time, and comparing them. */
export class Comparison {
  readonly camera: Camera;
  readonly sides: [js: Side, wasm: Side];
  isFindingLimit = false;
  readonly #ratio = find('#ratio', HTMLOutputElement);
  readonly #caption = find('#ratio-caption', HTMLElement);
  readonly #limitResult = find('#limit-result', HTMLElement);
  #lastFrame = 0;
  #lastStatsMs = 0;

  constructor(private readonly settings: Settings) {
    this.camera = new Camera(settings);
    const side = (id: string): Side => new Side(find(id, HTMLElement), this.camera, () => settings.grid);
    this.sides = [side('#js'), side('#wasm')];
    requestAnimationFrame(this.#frame);
  }

  /** Stops both sides, and gives those that can run the scene, each with its setup. */
  #clear(status: string): { side: Side; setup: Setup; name: string }[] {
    const { scene, bodies, seed, js, threads } = this.settings;
    const [jsSide, wasmSide] = this.sides;
    jsSide.stop(isPile(scene) ? jsExcludedMessage : status);
    wasmSide.stop(status);
    const wasmName = threads > 1 ? `WebAssembly (${String(threads)} threads)` : 'WebAssembly';
    const entries = [
      { side: jsSide, setup: { scene, bodies, seed, threads: 1, engine: js }, name: `JavaScript (${js})` },
      { side: wasmSide, setup: { scene, bodies, seed, threads, engine: 'wasm' as const }, name: wasmName },
    ];
    return entries.slice(isPile(scene) ? 1 : 0);
  }

  restart(limitResult = ''): void {
    this.isFindingLimit = false;
    showText(this.#limitResult, limitResult);
    for (const { side, setup } of this.#clear('Setting up…')) void side.start(setup);
  }

  /** One side at a time and without drawing, so that nothing competes for the machine. restart() calls it off. */
  async findLimits(): Promise<void> {
    this.isFindingLimit = true;
    const found: string[] = [];
    for (const { side, setup, name } of this.#clear('Waiting for its turn…')) {
      const limit = await findLimit(async (bodies) => {
        showText(this.#limitResult, [...found, `${name}: trying ${formatNumber(bodies)} bodies…`].join(' · '));
        if (!(await side.start({ ...setup, bodies }, `Timing ${formatNumber(bodies)} bodies…`))) return undefined;
        const frame = await side.advance(warmUpSteps[setup.scene] + timedSteps);
        return frame?.stepMs.slice(-timedSteps).sort((a, b) => a - b)[timedSteps / 2];
      });
      found.push(`${name}: ${limit > 0 ? formatNumber(limit) : 'no'}${limit === maxBodies ? ' or more' : ''} bodies`);
      side.stop(`${formatNumber(limit)} bodies`);
    }
    this.restart(`The most that fit a 60 Hz frame — ${found.join(' · ')}`);
  }

  viewChanged(): void {
    for (const side of this.sides) side.viewChanged();
  }

  // A hidden tab gets no frames, and a side never queues more than a few steps, so it simply goes on when shown again.
  readonly #frame = (now: number): void => {
    requestAnimationFrame(this.#frame);
    for (const side of this.sides) {
      if (!this.isFindingLimit) {
        if (!this.settings.paused) side.elapse(Math.max(now - this.#lastFrame, 0));
        side.pump();
      }
      side.draw(now);
    }
    this.#lastFrame = now;
    if (now - this.#lastStatsMs < statsEveryMs) return;
    this.#lastStatsMs = now;
    this.#showStats();
  };

  #showStats(): void {
    const [js, wasm] = this.sides.map((side) => side.meter.meanMs);
    for (const side of this.sides) side.meter.show(1.6 * Math.max(js ?? 0, wasm ?? 0, minTimeMs));
    const onThreads = this.settings.threads > 1 ? `, on ${String(this.settings.threads)} threads` : '';
    let ratio = '–';
    let caption: string;
    if (this.isFindingLimit) caption = 'finding the limit';
    else if (js === null || wasm === null) caption = isPile(this.settings.scene) ? 'no rival in this scene' : '';
    else if (Math.min(js, wasm) < minTimeMs) caption = 'too quick to time: add bodies';
    else [ratio, caption] = [`${(js / wasm).toFixed(js / wasm < 9.95 ? 1 : 0)}×`, `as fast in WebAssembly${onThreads}`];
    this.#ratio.textContent = ratio;
    this.#caption.textContent = caption;
  }
}
