// Results in words and cells, the same on the page and in the terminal.
import { figure } from '../page/figure.js';
import { contestOf } from './contests/index.js';
import { broadPhaseEngines, engines } from './engines/index.js';
import { type Measurement, measurementsOf, type Outcome, type Result, type Versus } from './report.js';

export const shortMark = '†';
const list = new Intl.ListFormat('en');

export const markOf = (outcome: Outcome): string =>
  outcome.status === 'measured' && outcome.shortfalls.length > 0 ? shortMark : '';

export const titleOf = ({ scene, bodies }: Result): string => `${scene}, ${figure(bodies)} bodies`;

export interface Table {
  head: string[];
  rows: string[][];
}

/** A column with nothing in it is dropped. */
function tableOf(rows: Record<string, string>[]): Table {
  const head = Object.keys(rows.at(0) ?? {}).filter((heading) => rows.some((row) => row[heading] !== figure(null)));
  return { head, rows: rows.map((row) => head.map((heading) => row[heading])) };
}

export function timeTable(result: Result): Table {
  const hasThreads = measurementsOf(result).some(([, { threads }]) => threads > 1);
  const rowOf = ([key, measurement]: [string, Measurement]): Record<string, string> => {
    const { ms, pairsMs, pairTests, memoryBytes, quality } = measurement;
    const time = (value: number | null): string => figure(value) + (value === null ? '' : markOf(measurement));
    return {
      engine: key,
      threads: figure(hasThreads ? measurement.threads : null),
      'mean ms': time(ms.mean),
      median: time(ms.median),
      sd: figure(ms.standardDeviation, 2),
      p99: time(ms.p99),
      'pairs ms': time(pairsMs),
      'pair tests': figure(pairTests),
      MB: figure(memoryBytes === null ? null : memoryBytes / 1e6),
      ...contestOf(result.scene).cells(quality),
    };
  };
  return tableOf(measurementsOf(result).map(rowOf));
}

export function comparisonTable(result: Result): Table {
  const named = (key: string): string => key + markOf(result.engines[key]);
  const range = ([low, high]: number[]): string => `${figure(low)} to ${figure(high)}`;
  const times = (ratio: number | null): string => figure(ratio) + (ratio === null ? '' : '×');
  const rowOf = (versus: Versus): Record<string, string> => ({
    comparison: `${named(versus.other)} / ${named(versus.base)}`,
    ratio: times(versus.ratio),
    '95% CI': range(versus.ratioInterval),
    'diff. ms': figure(versus.difference),
    '95% CI, ms': range(versus.differenceInterval),
    t: figure(versus.t),
    df: figure(versus.degreesOfFreedom),
    p: versus.p < 0.0001 ? '<0.0001' : figure(versus.p, 2),
    'pairs alone': times(versus.pairsRatio),
    'pair tests': times(versus.pairTestsRatio),
  });
  return tableOf(result.comparisons.map(rowOf));
}

/** Shortfalls, absences and anything else that qualifies the tables. */
export function notesOf(result: Result): string[] {
  const notes: string[] = [];
  const batches: string[] = [];
  const builds: string[] = [];
  for (const [key, outcome] of Object.entries(result.engines)) {
    if (outcome.status !== 'measured') {
      notes.push(`${key} ${outcome.status === 'failed' ? 'failed' : 'is left out'}: ${outcome.reason}.`);
      continue;
    }
    const { shortfalls, stepsPerSample, build } = outcome;
    if (shortfalls.length > 0) notes.push(`${shortMark} ${key} falls short on quality: ${shortfalls.join('; ')}.`);
    if (stepsPerSample > 1) batches.push(`${key} ${figure(stepsPerSample)}`);
    if (build !== null) builds.push(`${key} ${build}`);
  }
  if (batches.length > 0) notes.push(`The clock is coarse, so steps are timed in batches: ${batches.join(', ')}.`);
  if (builds.length > 0) notes.push(`Builds: ${builds.join(', ')}.`);
  return notes;
}

function verdict(versus: Versus, other: string): string {
  const [low, high] = versus.ratioInterval;
  if (low > 1) return `${figure(versus.ratio, 2)} times as fast as ${other}`;
  if (high < 1) return `slower than ${other} by a factor of ${figure(1 / versus.ratio, 2)}`;
  return `not measurably different from ${other}`;
}

/** How many tests each index saves, where brute force ran beside it. */
function savingsOf(result: Result): string[] {
  const tests = new Map(measurementsOf(result).map(([key, { pairTests }]) => [key, pairTests]));
  const brute = tests.get('wasm-brute');
  const savings = broadPhaseEngines.flatMap((key) => {
    const own = tests.get(key);
    return brute && own && key !== 'wasm-brute' ? [`${figure(brute / own, 2)} times as many as ${key}`] : [];
  });
  if (!brute || savings.length === 0) return [];
  return [`Brute force makes ${figure(brute)} pair tests a step: ${list.format(savings)}.`];
}

/** What was found, in plain words. */
export function findingOf(result: Result): string {
  const measured = measurementsOf(result);
  const place = `In ${result.scene} with ${figure(result.bodies)} bodies`;
  const base = measured.find(([key]) => key === result.comparisons.at(0)?.base) ?? measured.at(0);
  if (!base) return `${place}, no engine could be measured.`;

  const labelOf = (key: string): string => {
    const outcome = result.engines[key];
    const threads =
      outcome.status === 'measured' && outcome.threads > 1 ? ` on ${String(outcome.threads)} threads` : '';
    return engines[outcome.engine].label + threads + key.slice(outcome.engine.length) + markOf(outcome);
  };
  const verdicts = result.comparisons.map((versus) => verdict(versus, labelOf(versus.other)));
  const { perStep = 'a step' } = contestOf(result.scene);
  const time = `${place}, ${labelOf(base[0])} takes ${figure(base[1].ms.mean, 2)} ms ${perStep}`;
  const sentences = [verdicts.length > 0 ? `${time}: ${list.format(verdicts)}.` : `${time}.`, ...savingsOf(result)];

  const language = result.comparisons.find((versus) => versus.base === 'wasm' && versus.other === 'js-typed');
  if (language?.pairsRatio) {
    sentences.push(
      `At finding pairs alone, the same grid is ${figure(language.pairsRatio, 2)} times as fast in WebAssembly as in JS.`,
    );
  }
  if (measured.some(([, m]) => m.shortfalls.length > 0))
    sentences.push(`${shortMark} marks an engine whose quality falls short.`);
  return sentences.join(' ');
}
