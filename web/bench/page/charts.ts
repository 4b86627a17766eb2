import * as Plot from '@observablehq/plot';
import { formatNumber } from '../../page/format.js';
import { engines } from '../engines/index.js';
import { measurementsOf, type Result } from '../report.js';
import { markOf } from '../summary.js';

const frameMs = 1000 / 60;
const rowHeightPixels = 24;
const letterWidthPixels = 7;
const compact = new Intl.NumberFormat('en', { notation: 'compact' });
const style = { fontSize: '12px', color: '#c5cde2' };

const brief = (value: number): string => compact.format(value).replace('K', 'k');

/** Ticks at the powers of ten, and at 2 and 5 times them where those would be too few. */
function logAxis(values: number[], label: string): Plot.ScaleOptions {
  const domain = [Math.min(...values) / 1.3, Math.max(...values) * 1.3];
  const steps = domain[1] / domain[0] < 150 ? [1, 2, 5] : [1];
  const ticks = Array.from({ length: 18 }, (_, power) => steps.map((step) => step * 10 ** (power - 5)))
    .flat()
    .filter((tick) => tick >= domain[0] && tick <= domain[1]);
  const tickFormat = (tick: number): string => (tick >= 1000 ? brief(tick) : formatNumber(tick));
  return { type: 'log', domain, ticks, tickFormat, label, grid: true };
}

function pointsOf(results: Result[]) {
  return results.flatMap((result) =>
    measurementsOf(result).map(([key, measurement]) => ({
      key,
      bodies: result.bodies,
      ms: measurement.ms.mean,
      pairTests: measurement.pairTests,
      // A coarse clock can give 0, which a log axis has no place for.
      samples: measurement.samplesMs.filter((ms) => ms > 0),
      mark: markOf(measurement),
      colour: engines[measurement.engine].colour,
      row: `${key}${markOf(measurement)}, ${formatNumber(result.bodies)}`,
    })),
  );
}

export function scalingChart(results: Result[], width: number): Element {
  const points = pointsOf(results);
  const keys = new Map(points.map(({ key, colour }) => [key, colour]));
  const place = { x: 'bodies', y: 'ms' };
  return Plot.plot({
    width,
    height: 380,
    marginLeft: 46,
    marginBottom: 38,
    style,
    x: logAxis(
      points.map(({ bodies }) => bodies),
      'bodies',
    ),
    y: logAxis([frameMs, ...points.map(({ ms }) => ms)], 'mean ms per step'),
    color: { domain: [...keys.keys()], range: [...keys.values()], legend: true },
    marks: [
      Plot.ruleY([frameMs], { strokeDasharray: '5 4' }),
      Plot.text([frameMs], { y: Plot.identity, text: () => '60 Hz', frameAnchor: 'left', dx: 6, dy: 10 }),
      Plot.line(points, { ...place, z: 'key', stroke: 'key', strokeWidth: 2 }),
      Plot.dot(points, { ...place, fill: 'key', r: 4 }),
      Plot.text(points, { ...place, text: 'mark', fill: 'key', dx: -9, dy: -9, fontSize: 15 }),
    ],
  });
}

function rowChart(rows: string[], width: number, x: Plot.ScaleOptions, marks: Plot.Markish[]): Element {
  const y = { domain: rows, label: null, tickSize: 0 };
  const height = 60 + rowHeightPixels * rows.length;
  const marginLeft = 16 + letterWidthPixels * Math.max(...rows.map((row) => row.length));
  return Plot.plot({ width, height, marginLeft, marginRight: 44, marginBottom: 38, style, x, y, marks });
}

export function spreadChart(results: Result[], width: number): Element {
  const points = pointsOf(results);
  const samples = points.flatMap(({ row, colour, samples }) => samples.map((ms) => ({ row, colour, ms })));
  return rowChart(
    points.map(({ row }) => row),
    width,
    logAxis(
      samples.map(({ ms }) => ms),
      'ms per step; each line is one sample',
    ),
    [Plot.tickX(samples, { x: 'ms', y: 'row', stroke: 'colour', strokeOpacity: 0.35, inset: 3 })],
  );
}

export function pairTestChart(results: Result[], width: number): Element {
  const points = pointsOf(results).flatMap(({ row, colour, pairTests }) =>
    pairTests ? [{ row, colour, pairTests }] : [],
  );
  const place = { x: 'pairTests', y: 'row' };
  return rowChart(
    points.map(({ row }) => row),
    width,
    logAxis(
      points.map(({ pairTests }) => pairTests),
      'mean tests per step',
    ),
    [
      Plot.dot(points, { ...place, fill: 'colour', r: 4 }),
      Plot.text(points, {
        ...place,
        text: (point: (typeof points)[number]) => brief(point.pairTests),
        textAnchor: 'start',
        dx: 8,
      }),
    ],
  );
}

export function ratioChart(results: Result[], width: number): Element {
  const ratios = results.flatMap(({ bodies, engines: outcomes, comparisons }) =>
    comparisons.map(({ base, other, ratio, ratioInterval: [low, high] }) => ({
      row: `${other}${markOf(outcomes[other])}, ${formatNumber(bodies)}`,
      colour: engines[outcomes[other].engine].colour,
      text: `${formatNumber(ratio, 2)}×${markOf(outcomes[base])}`,
      ratio,
      low,
      high,
    })),
  );
  return rowChart(
    ratios.map(({ row }) => row),
    width,
    logAxis([1, ...ratios.flatMap(({ low, high }) => [low, high])], 'ratio, with its 95% interval'),
    [
      Plot.ruleX([1]),
      Plot.ruleY(ratios, { y: 'row', x1: 'low', x2: 'high', stroke: 'colour', strokeWidth: 2, marker: 'tick' }),
      Plot.dot(ratios, { x: 'ratio', y: 'row', fill: 'colour', r: 3 }),
      Plot.text(ratios, { x: 'high', y: 'row', text: 'text', textAnchor: 'start', dx: 8 }),
    ],
  );
}
