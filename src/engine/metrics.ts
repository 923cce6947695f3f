import { ContractError } from './errors.js';
import type { Game, Metric } from './game.js';
import { isTrackHandle } from './tracks.js';
import { quoted } from './words.js';

export interface MetricLayout {
  name: string;
  perPlayer: boolean;
}

/** A metric has a counter for each seat, then one for the whole game. */
export const COUNTERS_PER_METRIC = 32;
export const WHOLE_GAME = COUNTERS_PER_METRIC - 1;

/** Handles start far from any seat or amount that might be passed in their place. */
const FIRST_HANDLE = 0x2d1ce000;
/** Handles lie far apart too, so that one with a seat added to it is no handle. */
const SPACING_BITS = 10;
const TAKES_SEAT = 512;

export function metricsOf(game: Game): MetricLayout[] {
  return Object.entries(game.metrics ?? {}).map(([name, { perPlayer = false }]) => ({ name, perPlayer }));
}

export interface MetricColumn {
  name: string;
  /** From 1, or null for a metric of the whole game. */
  player: number | null;
}

export function metricColumns(metrics: readonly MetricLayout[], players: number): MetricColumn[] {
  return metrics.flatMap(({ name, perPlayer }): MetricColumn[] =>
    perPlayer
      ? Array.from({ length: players }, (_, player) => ({ name, player: player + 1 }))
      : [{ name, player: null }],
  );
}

/** The counter of a column whose `player` is a seat. */
export const counterOf = (metrics: readonly MetricLayout[], { name, player }: MetricColumn): number =>
  metrics.findIndex((metric) => metric.name === name) * COUNTERS_PER_METRIC +
  (player === null ? WHOLE_GAME : player - 1);

/** A handle tells the metric's place, and whether it takes a seat, so the check of a count compiles to nothing. */
export function handlesOf(metrics: readonly MetricLayout[]): Record<string, Metric> {
  return Object.fromEntries(
    metrics.map(({ name, perPlayer }, index) => [
      name,
      (FIRST_HANDLE + (index << SPACING_BITS) + (perPlayer ? TAKES_SEAT : 0)) as Metric,
    ]),
  );
}

export function noAmount(given: unknown): never {
  throw new ContractError(`table.add(metric, amount, seat) needs a whole number to add; got ${quoted(given)}.`);
}

function refuseCount(metrics: readonly MetricLayout[], given: unknown): never {
  if (isTrackHandle(given)) throw new ContractError('A track is not added to. Give its value to table.track().');
  const handles = handlesOf(metrics);
  const metric = metrics.find(({ name }) => handles[name] === given);
  if (metric === undefined) {
    throw new ContractError(
      `table.count() and add() take a metric from the second argument of setup(); got ${quoted(given)}.`,
    );
  }
  const mend = metric.perPlayer
    ? 'is per player, so count it with a seat'
    : 'needs perPlayer: true to be counted by seat; for an amount, use table.add(metric, amount)';
  throw new ContractError(`The metric ${metric.name} ${mend}.`);
}

/** Makes a function from a handle to the metric's first counter, which refuses a seat that is missing or out of place. */
export function counterFinder(metrics: readonly MetricLayout[]): (metric: Metric, seat: unknown) => number {
  const { length } = metrics;
  return (metric, seat) => {
    const index = (metric - FIRST_HANDLE) >>> SPACING_BITS;
    const expected = (FIRST_HANDLE + (index << SPACING_BITS) + (seat === undefined ? 0 : TAKES_SEAT)) | 0;
    if (metric !== expected || index >= length) refuseCount(metrics, metric);
    return index * COUNTERS_PER_METRIC;
  };
}
