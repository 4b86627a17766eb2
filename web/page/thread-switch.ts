import { find, make, showText } from './dom.js';
import { maxThreads } from './readers.js';

const whyOff =
  'Threads are off: this page is not cross-origin isolated. Serve it, by HTTPS or on localhost, with the headers ' +
  '“Cross-Origin-Opener-Policy: same-origin” and “Cross-Origin-Embedder-Policy: require-corp”.';

/** Fills the page's choice of thread counts and chooses `wanted`. Where threads cannot run, it stays at 1 and says why. */
export function setUpThreadSwitch(wanted: number): HTMLSelectElement {
  const select = find('#threads', HTMLSelectElement);
  const chosen = crossOriginIsolated ? wanted : 1;
  const cores = Math.min(Math.max(navigator.hardwareConcurrency || 1, 2), maxThreads);
  const counts = new Set([chosen, cores, ...[1, 2, 3, 4, 6, 8, 12, 16].filter((count) => count < cores)]);
  for (const count of [...counts].sort((a, b) => a - b)) {
    select.append(make('option', { selected: count === chosen }, String(count)));
  }
  select.disabled = !crossOriginIsolated;
  showText(find('#threads-off', HTMLElement), crossOriginIsolated ? '' : whyOff);
  return select;
}
