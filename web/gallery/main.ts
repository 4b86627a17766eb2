// Wires the page's controls to the sample runner and to the URL.
import { find, make, showText } from '../page/dom.js';
import { readUrlSettings, writeUrlSettings } from '../page/url-settings.js';
import { catalogue } from './catalogue.js';
import { SampleRunner } from './sample-runner.js';
import { broadPhases, defaults, forces, overlays, readers, type Settings } from './settings.js';
import { showSource } from './source.js';

const { settings, warning } = readUrlSettings(location.search, defaults, readers);
const runner = new SampleRunner(settings);

const notice = find('#notice', HTMLElement);
const broadPhase = find('#broadPhase', HTMLSelectElement);
const force = find('#force', HTMLSelectElement);
const pause = find('#pause', HTMLButtonElement);
const toggles = overlays.map((name) => ({ name, box: find(`#${name}`, HTMLInputElement) }));
const links = Object.entries(catalogue).map(([scene, { title }]) => ({
  scene,
  link: make('a', { href: `?scene=${scene}` }, title),
}));

function showSettings(): void {
  broadPhase.value = settings.broadPhase;
  force.value = settings.force;
  pause.textContent = settings.paused ? 'Play' : 'Pause';
  for (const { name, box } of toggles) box.checked = settings[name];
}

function showScene(): void {
  for (const { scene, link } of links) link.ariaCurrent = scene === settings.scene ? 'true' : null;
  const { about, features } = catalogue[settings.scene];
  find('#about', HTMLElement).textContent = about;
  for (const element of document.querySelectorAll<HTMLElement>('[data-feature]')) {
    element.hidden = !features.some((feature) => feature === element.dataset.feature);
  }
  showSource(settings.scene);
}

function change(changes: Partial<Settings>): void {
  Object.assign(settings, changes);
  showText(notice, '');
  showSettings();
  writeUrlSettings(settings, defaults);
}

for (const { scene, link } of links) {
  link.addEventListener('click', (event) => {
    // With a modifier key, the link opens elsewhere as any other does.
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    change({ scene, paused: false });
    showScene();
    runner.restart();
  });
}
for (const { name, box } of toggles) box.addEventListener('change', () => change({ [name]: box.checked }));
// Whoever switches the broad phase wants to see it.
broadPhase.addEventListener('change', () => change({ broadPhase: readers.broadPhase(broadPhase.value), cells: true }));
force.addEventListener('change', () => change({ force: readers.force(force.value) }));
pause.addEventListener('click', () => change({ paused: !settings.paused }));
find('#reset', HTMLButtonElement).addEventListener('click', () => runner.restart());

find('#scenes', HTMLElement).append(...links.map(({ link }) => link));
broadPhase.append(...broadPhases.map((name) => make('option', {}, name)));
force.append(...forces.map((name) => make('option', {}, name)));
showText(notice, warning);
showSettings();
showScene();
