import type { Scatter } from '../../../scenes/pairs.js';
import { onEachBroadPhase, threadsExcluded } from '../../engines/loaders.js';
import { startScree } from '../../engines/own.js';
import type { Adapters } from '../contest.js';
import type { PairTrial } from './contest.js';

export const pairAdapters: Adapters<Scatter, PairTrial> = {
  ...onEachBroadPhase((broadPhase) => async (scene: Scatter): Promise<PairTrial> => {
    const { scree, lifecycle } = await startScree();
    let pairs: Uint32Array = new Uint32Array(0);
    return {
      ...lifecycle,
      step() {
        pairs = scree.findPairs(scene, { broadPhase });
      },
      pairs: () => pairs,
    };
  }),
  ...threadsExcluded,
  flatbush: async () => (await import('./flatbush.js')).startFlatbush,
};
