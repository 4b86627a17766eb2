// Which engines run each contest, and how.
import { loaders, withoutBaselines } from '../engines/loaders.js';
import { clothEntrants } from './cloth/entrants.js';
import type { Entrants } from './contest.js';
import { hordeEntrants } from './horde/entrants.js';
import type { ContestName, contests } from './index.js';
import { separateEntrants, tickEntrants } from './layout/entrants.js';
import { pairEntrants } from './pairs/entrants.js';
import { rayEntrants } from './rays/entrants.js';
import { triggerEntrants } from './triggers/entrants.js';

type Judged<Name extends ContestName> = Parameters<(typeof contests)[Name]['judge']>;

const pileHolders = withoutBaselines('it has no resting contact, so it cannot hold a pile');
const polygonStackers = withoutBaselines('it has only circles, and no resting contact');

const entrants: { [Name in ContestName]: Entrants<Judged<Name>[0], Judged<Name>[1]> } = {
  gas: loaders,
  sizes: loaders,
  pile: pileHolders,
  pile100: pileHolders,
  pile150: pileHolders,
  mixed: polygonStackers,
  pyramid: polygonStackers,
  triggers: triggerEntrants,
  rays: rayEntrants,
  horde: hordeEntrants,
  cloth: clothEntrants,
  pairs: pairEntrants,
  ticks: tickEntrants,
  separate: separateEntrants,
};

/** They are to be given only the scenes of the contest with this name. */
export const entrantsOf = (name: ContestName): Entrants => entrants[name] as Entrants;
