// What there is before any grid: a plain loop over all pairs.
import { ClassicSimulation } from './classic.js';

export class AllPairsSimulation extends ClassicSimulation {
  protected override findPairs(): void {
    const { balls } = this;
    for (let i = 0; i < balls.length; i++) this.test(balls[i], balls, i + 1);
  }
}
