// Wires the page's controls to the theatre and to the URL.
import { readAddress, writeAddress } from '../page/address.js';
import { find, make, showText } from '../page/dom.js';
import { catalogue } from './catalogue.js';
import { broadPhases, defaults, forces, overlays, readers, type Settings } from './settings.js';
import { showSource } from './source.js';
import { Theatre } from './theatre.js';

const { settings, complaint } = readAddress(location.search, defaults, readers);
const theatre = new Theatre(settings);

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
  const { about, parts } = catalogue[settings.scene];
  find('#about', HTMLElement).textContent = about;
  for (const element of document.querySelectorAll<HTMLElement>('[data-part]')) {
    element.hidden = !parts.some((part) => part === element.dataset.part);
  }
  showSource(settings.scene);
}

function change(changes: Partial<Settings>): void {
  Object.assign(settings, changes);
  showText(notice, '');
  showSettings();
  writeAddress(settings, defaults);
}

for (const { scene, link } of links) {
  link.addEventListener('click', (event) => {
    // With a modifier key, the link opens elsewhere as any other does.
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    change({ scene, paused: false });
    showScene();
    theatre.restart();
  });
}
for (const { name, box } of toggles) box.addEventListener('change', () => change({ [name]: box.checked }));
// Whoever switches the broad phase wants to see it.
broadPhase.addEventListener('change', () => change({ broadPhase: readers.broadPhase(broadPhase.value), cells: true }));
force.addEventListener('change', () => change({ force: readers.force(force.value) }));
pause.addEventListener('click', () => change({ paused: !settings.paused }));
find('#reset', HTMLButtonElement).addEventListener('click', () => theatre.restart());

find('#scenes', HTMLElement).append(...links.map(({ link }) => link));
broadPhase.append(...broadPhases.map((name) => make('option', {}, name)));
force.append(...forces.map((name) => make('option', {}, name)));
showText(notice, complaint);
showSettings();
showScene();
