// Real d3 simulations, around d3's collision force or ours.
import { type Force, forceCollide, forceSimulation } from 'd3-force';
import type { Scatter } from '../../../scenes/pairs.js';
import { measureOverlaps } from '../../overlaps.js';
import { type SeparateTrial, ticksPerRound, type TickTrial, tolerance } from './trial.js';

type Node = Record<'x' | 'y' | 'vx' | 'vy' | 'radius', number>;
type MakeForce = (radius: (node: Node) => number) => Force<Node, undefined>;

/** Ends a run that does not converge; the judge then marks it. */
const maxTicks = 1000;

function simulate({ x, y, radius }: Scatter, makeForce: MakeForce) {
  const nodes = Array.from(x, (_, i): Node => ({ x: x[i], y: y[i], vx: 0, vy: 0, radius: radius[i] }));
  const force = makeForce((node) => node.radius);
  const simulation = forceSimulation(nodes).stop().force('collide', force);
  const column = (key: keyof Node): Float64Array => new Float64Array(nodes.map((node) => node[key]));
  return { nodes, simulation, read: (): Scatter => ({ x: column('x'), y: column('y'), radius }) };
}

export function startTicks(scene: Scatter, makeForce: MakeForce = forceCollide): TickTrial {
  const { nodes, simulation, read } = simulate(scene, makeForce);
  let ticks = 0;
  const putBack = (): void => {
    nodes.forEach((node, i) => {
      node.x = scene.x[i];
      node.y = scene.y[i];
      node.vx = node.vy = 0;
    });
    simulation.alpha(1);
    ticks = 0;
  };
  return {
    prepare() {
      if (ticks >= ticksPerRound) putBack();
    },
    step() {
      simulation.tick();
      ticks++;
    },
    afterRound() {
      putBack();
      simulation.tick((ticks = ticksPerRound));
      return read();
    },
    dispose: () => undefined,
  };
}

/** The first step, which is the warm-up, checks after each tick. d3 is deterministic, so the rest just tick as often. */
export function startSeparating(scene: Scatter): SeparateTrial {
  let ticks: number | undefined;
  let circles = scene;
  return {
    step() {
      const { simulation, read } = simulate(scene, forceCollide);
      if (ticks === undefined) {
        for (ticks = 0; ticks < maxTicks && measureOverlaps(read()).worstOverlap > tolerance; ticks++)
          simulation.tick();
      } else simulation.tick(ticks);
      circles = read();
    },
    result: () => ({ circles, iterations: ticks ?? 0 }),
    dispose: () => undefined,
  };
}
