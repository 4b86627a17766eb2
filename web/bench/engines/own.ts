// The engines of this project.
import { type BroadPhase, load, type Scree, type World } from 'scree2d';
import { AllPairsSimulation } from '../../js-engines/all-pairs.js';
import { ClassicSimulation } from '../../js-engines/classic.js';
import type { Simulation } from '../../js-engines/simulation.js';
import { TypedSimulation } from '../../js-engines/typed.js';
import { createSceneWorld, dt, type Scene } from '../../scenes/index.js';
import { createShapeWorld, hasShapes } from '../../scenes/shape-scene.js';
import type { Trial } from '../contests/contest.js';
import type { StartTrial, WorldTrial } from './engine.js';

/** `copiesPositions`: bodies are kept in spatial order, so a step is not done until positions are read out. */
function trialOf(simulation: Simulation, copiesPositions: boolean): WorldTrial {
  let positions: Float32Array | undefined;
  return {
    step() {
      simulation.step(dt);
      if (copiesPositions) positions = simulation.positions;
    },
    read: () => ({ positions: positions ?? simulation.positions, velocities: simulation.velocities }),
    pairStats() {
      const { pairTests, ms } = simulation.stats();
      return { pairTests, pairsMs: ms.pairs };
    },
    dispose: () => undefined,
  };
}

export const startClassic: StartTrial = (scene) => trialOf(new ClassicSimulation(scene), false);
export const startAllPairs: StartTrial = (scene) => trialOf(new AllPairsSimulation(scene), false);
export const startTyped: StartTrial = (scene) => trialOf(new TypedSimulation(scene), true);

/** An instance of its own, so that the memory is one scene's alone. */
export async function startScree(
  threads = 1,
): Promise<{ scree: Scree; lifecycle: Pick<Trial, 'threads' | 'memoryBytes' | 'dispose'> }> {
  const scree = await load({ threads });
  const dispose = (): void => {
    scree.dispose();
  };
  return { scree, lifecycle: { threads: scree.threads, memoryBytes: () => scree.memoryBytes, dispose } };
}

export interface WorldSetup {
  broadPhase: BroadPhase;
  threads?: number;
  substeps?: number;
}

export async function startWorld(
  scene: Scene,
  { broadPhase, threads, substeps }: WorldSetup,
): Promise<{ world: World; trial: WorldTrial }> {
  const { scree, lifecycle } = await startScree(threads);
  const options = { broadPhase, substeps };
  const world = hasShapes(scene) ? createShapeWorld(scree, scene, options) : createSceneWorld(scree, scene, options);
  const trial: WorldTrial = {
    ...trialOf(world, true),
    read: () => ({ positions: world.positions, velocities: world.velocities, angles: world.angles }),
    substeps() {
      // A baseline's package may be too old to report them.
      const stats: { awake: number; substeps?: number } = world.stats();
      return stats.substeps ?? substeps;
    },
    ...lifecycle,
  };
  return { world, trial };
}

export function wasmStarter(setup: WorldSetup): StartTrial {
  return async (scene, substeps) => (await startWorld(scene, { ...setup, substeps })).trial;
}
