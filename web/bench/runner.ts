// The one runner behind the page and the command.
import { type Clock, systemClock } from './clock.js';
import { Contestant, timeSteps, tooSlow } from './contestant.js';
import type { Contest, Loader, Start } from './contests/contest.js';
import { entrantsOf } from './contests/entrants.js';
import { type ContestName, contestOf } from './contests/index.js';
import { type EngineName, engines } from './engines/index.js';
import { method, type Schedule, usualSchedule } from './method.js';
import { measurementsOf, type Plan, type Report, type Result, type Versus } from './report.js';
import { compare } from './statistics.js';

export interface Host {
  machine: string;
  runtime: string;
  /** `done` goes from 0 to 1. */
  onProgress?(done: number, doing: string): void;
  /** After each size. */
  onReport?(soFar: Report): void;
  clock?: Clock;
  /** In place of the contests' own. */
  loaders?: Partial<Record<EngineName, Loader>>;
}

/** Small enough for the slowest engine, and long enough for the compilers to have optimised every step function. */
const pilot = { bodies: 1000, rounds: 8, enoughMs: 300 };

const countOf = (contest: Contest, bodies: number): number => contest.countFor?.(bodies) ?? bodies;
const scheduleOf = (contest: Contest, count: number): Schedule => contest.schedule?.(count) ?? usualSchedule;

function lineUp({ engines: chosen, threads }: Plan): EngineName[] {
  const place = chosen.indexOf('wasm') + 1;
  return threads > 1 ? [...chosen.slice(0, place), 'wasm-threads', ...chosen.slice(place)] : chosen;
}

class Run {
  readonly #starters = new Map<Loader, Start>();
  /** The best guide so far to each engine's speed on the scene in hand. */
  readonly #paces = new Map<EngineName, { bodies: number; stepMs: number }>();
  readonly #budgetMs: number;
  readonly #clock: Clock;
  readonly #heats: { name: ContestName; bodies: number }[];
  #heatsDone = 0;

  constructor(
    private readonly plan: Plan,
    private readonly host: Host,
  ) {
    this.#budgetMs = 1000 * plan.budgetSeconds;
    this.#clock = host.clock ?? systemClock();
    this.#heats = plan.scenes.flatMap((name) => {
      const counts = new Set(plan.bodies.map((bodies) => countOf(contestOf(name), bodies)));
      return [...counts].map((bodies) => ({ name, bodies }));
    });
  }

  async all(): Promise<Report> {
    const { plan, host } = this;
    const { machine, runtime } = host;
    const report: Report = { plan, machine, runtime, clockResolutionMs: this.#clock.resolutionMs, method, results: [] };
    for (const { name, bodies } of this.#heats) {
      if (name !== report.results.at(-1)?.scene) this.#paces.clear();
      report.results.push(await this.#heat(name, bodies));
      host.onReport?.(report);
      this.#heatsDone++;
    }
    host.onProgress?.(1, 'done');
    return report;
  }

  /** One contest at one size. */
  async #heat(name: ContestName, bodies: number): Promise<Result> {
    const progress = (share: number, doing: string): void => {
      const done = (this.#heatsDone + share) / this.#heats.length;
      this.host.onProgress?.(done, `${name}, ${bodies.toLocaleString('en')} bodies: ${doing}`);
    };
    progress(0, 'setting up');
    const contest = contestOf(name);
    const scene = contest.makeScene(bodies, this.plan.seed);
    const schedule = scheduleOf(contest, bodies);
    const { burstCount, stepsPerBurst } = schedule;
    const field = lineUp(this.plan).map(
      (engine) => new Contestant(engine, contest, scene, schedule, this.#clock, this.#budgetMs),
    );
    const inTurn = async (work: (contestant: Contestant) => unknown): Promise<void> => {
      for (const contestant of field) await contestant.attempt(() => work(contestant));
    };

    await inTurn((contestant) => this.#enter(contestant, name, bodies));
    const warmUpTurns = contest.warmUpSteps / stepsPerBurst;
    const turns = warmUpTurns + burstCount;
    for (let turn = 0; turn < warmUpTurns; turn++) {
      progress((0.8 * turn) / turns, 'warming up');
      await inTurn((contestant) => {
        contestant.warmUp(stepsPerBurst);
      });
    }
    await inTurn((contestant) => contestant.chooseBatch());
    for (let burst = 0; burst < burstCount; burst++) {
      progress((0.8 * (warmUpTurns + burst)) / turns, 'timing');
      await inTurn((contestant) => {
        contestant.burst();
      });
    }
    await inTurn((contestant) => {
      progress(0.8 + (0.2 * field.indexOf(contestant)) / field.length, `checking the quality of ${contestant.engine}`);
      contestant.judge();
      contestant.dispose();
    });

    const result = resultOf(name, bodies, field);
    for (const [, { engine, ms }] of measurementsOf(result)) this.#paces.set(engine, { bodies, stepMs: ms.mean });
    return result;
  }

  async #enter(contestant: Contestant, name: ContestName, bodies: number): Promise<void> {
    const { engine } = contestant;
    const loader = this.host.loaders?.[engine] ?? entrantsOf(name)[engine] ?? 'it does not do this kind of work';
    if (typeof loader === 'string') {
      contestant.leave('left out', loader);
      return;
    }
    const start = this.#starters.get(loader) ?? (await loader(this.plan.threads));
    this.#starters.set(loader, start);

    const contest = contestOf(name);
    const pace = this.#paces.get(engine) ?? (await this.#pilot(start, contest));
    this.#paces.set(engine, pace);
    const stepMs = pace.stepMs * (bodies / pace.bodies) ** (contest.growth ?? engines[engine].growth);
    const projectedMs = stepMs * contestant.plannedSteps;
    if (projectedMs > this.#budgetMs) contestant.leave('left out', tooSlow(projectedMs, this.#budgetMs));
    else await contestant.begin(start);
  }

  async #pilot(start: Start, contest: Contest): Promise<{ bodies: number; stepMs: number }> {
    const bodies = countOf(contest, pilot.bodies);
    const trial = await start(contest.makeScene(bodies, this.plan.seed));
    const { stepsPerBurst } = scheduleOf(contest, bodies);
    const begun = this.#clock.now();
    let stepMs = Infinity;
    for (let round = 0; round < pilot.rounds || this.#clock.now() - begun < pilot.enoughMs; round++) {
      stepMs = Math.min(stepMs, timeSteps(trial, stepsPerBurst, this.#clock) / stepsPerBurst);
    }
    trial.dispose();
    return { bodies, stepMs };
  }
}

function resultOf(scene: ContestName, bodies: number, field: Contestant[]): Result {
  const result: Result = { scene, bodies, engines: {}, comparisons: [] };
  field.forEach((contestant, place) => {
    const entry = field.slice(0, place + 1).filter(({ engine }) => engine === contestant.engine).length;
    result.engines[entry === 1 ? contestant.engine : `${contestant.engine}#${String(entry)}`] = contestant.outcome();
  });

  const measured = measurementsOf(result);
  const peers = Object.fromEntries(measured.map(([key, { quality }]) => [key, quality]));
  for (const [, measurement] of measured)
    measurement.shortfalls = contestOf(scene).shortfalls(measurement.quality, peers);

  const chosen = measured.find(([key]) => key === 'wasm') ?? measured.at(0);
  if (!chosen) return result;
  const [baseKey, base] = chosen;
  result.comparisons = measured
    .filter(([key]) => key !== baseKey)
    .map(([key, other]): Versus => ({
      base: baseKey,
      other: key,
      ...compare(base.burstMeansMs, other.burstMeansMs),
      pairsRatio: base.pairsMs && other.pairsMs ? other.pairsMs / base.pairsMs : null,
      pairTestsRatio: base.pairTests && other.pairTests ? other.pairTests / base.pairTests : null,
    }));
  return result;
}

export function runBenchmark(plan: Plan, host: Host): Promise<Report> {
  return new Run(plan, host).all();
}
