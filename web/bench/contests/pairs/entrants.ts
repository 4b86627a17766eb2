import type { Scatter } from '../../../scenes/pairs.js';
import { onEachBroadPhase, threadsSitOut } from '../../engines/loaders.js';
import { startScree } from '../../engines/own.js';
import type { Entrants } from '../contest.js';
import type { PairTrial } from './contest.js';

export const pairEntrants: Entrants<Scatter, PairTrial> = {
  ...onEachBroadPhase((broadPhase) => async (scene: Scatter): Promise<PairTrial> => {
    const { scree, upkeep } = await startScree();
    let pairs: Uint32Array = new Uint32Array(0);
    return {
      ...upkeep,
      step() {
        pairs = scree.findPairs(scene, { broadPhase });
      },
      pairs: () => pairs,
    };
  }),
  ...threadsSitOut,
  flatbush: async () => (await import('./flatbush.js')).startFlatbush,
};
