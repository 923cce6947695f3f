/** Which rules matter: what one step of each does, around the best answer. */
import { mean, sampleStandardDeviation } from 'simple-statistics';
import type { Estimate } from '../../stats/intervals.js';
import { tFor } from '../../stats/tails.js';
import type { Aims } from './aims.js';
import { FIRST_GAME, isSkip, type Outcome, type Reading } from './gauge.js';
import type { Logbook } from './logbook.js';
import type { Effect, RangeEnd } from './results.js';
import type { Point, Space } from './space.js';

/** Every rule set plays the same batches of games. How their differences vary gives an interval for any measure. */
const BATCHES = 20;
/** A batch of a multiple of 12 games seats two, three, four or six players evenly. */
const BATCH_GAMES = { most: 1020, least: 12 };
/** A value within this part of a long range from its end is as good as there. */
const NEAR_END = 1 / 25;

export interface Around {
  space: Space;
  aims: Aims;
  measures: readonly string[];
  logbook: Logbook;
  confidence: number;
}

const readings = (outcomes: Outcome[]): Reading[] | undefined =>
  outcomes.some(isSkip) ? undefined : (outcomes as Reading[]);

function paired(differences: number[], confidence: number): Estimate {
  const value = mean(differences);
  const reach = (tFor(confidence, BATCHES - 1) * sampleStandardDeviation(differences)) / Math.sqrt(BATCHES);
  return { value, low: value - reach, high: value + reach };
}

/** Exact intervals are no matter of luck, and so add up in full. */
function unpaired(after: Estimate, before: Estimate, exact: boolean): Estimate {
  const value = after.value - before.value;
  if (exact) return { value, low: after.low - before.high, high: after.high - before.low };
  const reach = (ofAfter: number, ofBefore: number) =>
    Math.sqrt((ofAfter - after.value) ** 2 + (ofBefore - before.value) ** 2);
  return { value, low: value - reach(after.low, before.high), high: value + reach(after.high, before.low) };
}

/** None where `allowance` is too small to say anything. A step that the game refuses is left out. */
export async function effectsAt(best: Point, around: Around, allowance: number): Promise<Effect[]> {
  const { space, aims, measures, logbook, confidence } = around;
  const steps = space.stepsFrom(best);
  // A small batch inflates a seat edge, so that is taken from all the games at once.
  const isWhole = measures.map((measure) => aims.exact || measure === 'seatEdge');
  const plays = Number(isWhole.includes(true)) + Number(isWhole.includes(false));
  const affordable = allowance / (steps.length + 1) / plays / BATCHES;
  const most = BATCH_GAMES.most * (isWhole.includes(true) ? 5 : 1);
  const each = aims.exact ? 0 : Math.min(most, BATCH_GAMES.least * Math.floor(affordable / BATCH_GAMES.least));
  if (!aims.exact && each === 0) return [];

  const first = aims.exact ? 1 : FIRST_GAME.effects;
  const batches = Array.from({ length: BATCHES }, (_, batch) => ({ first: first + batch * each, count: each }));
  const ranges = [
    ...(isWhole.includes(false) ? batches : []),
    ...(isWhole.includes(true) ? [{ first, count: BATCHES * each }] : []),
  ];
  const points = [best, ...steps.map(({ point }) => point)];
  const outcomes = await logbook.measure(
    points.flatMap((point) => ranges.map((range) => ({ varied: space.valuesAt(point), ...range }))),
  );
  const [before, ...afters] = points.map((_, at) =>
    readings(outcomes.slice(at * ranges.length, (at + 1) * ranges.length)),
  );
  return steps.flatMap(({ axis, point }, step) => {
    const after = afters[step];
    if (before === undefined || after === undefined) return [];
    const differences = measures.map((measure, at) => {
      const [from, to] = [before, after].map((all) => all.map(({ figures }) => figures[at]));
      const batched = () => batches.map((_, batch) => to[batch].value - from[batch].value);
      return [
        measure,
        isWhole[at] ? unpaired(to[to.length - 1], from[from.length - 1], aims.exact) : paired(batched(), confidence),
      ];
    });
    const along = space.axes[axis];
    const [from, to] = [best, point].map((each) => along.valueAt(each[axis]));
    return { rule: along.name, from, to, measures: Object.fromEntries(differences) };
  });
}

/**
 * The rules that stand at an end of their range, and would help by going on: a step back from it is a step away from
 * the targets or the objective. If nothing is met and no step tells, all that stand at an end.
 */
export function rangeEnds(best: Point, figures: Estimate[], effects: readonly Effect[], around: Around): RangeEnd[] {
  const { space, aims, measures } = around;
  const isMissed = aims.miss(figures) > 0;
  const loss = (some: Estimate[]) => (isMissed ? aims.miss(some) : -aims.merit(some));
  const ends = space.axes.flatMap((axis, at) => {
    const last = axis.nearerEnd(best[at]);
    const gap = Math.abs(axis.placeOf(best[at]) - axis.placeOf(last));
    if (!axis.ordered || gap > (aims.exact ? 0 : NEAR_END)) return [];
    const inward = axis.valueAt(best[at] + (last === 0 ? 1 : -1));
    const step = effects.find(({ rule, to }) => rule === axis.name && to === inward)?.measures;
    const after = figures.map(({ value, low, high }, index) => {
      const change = step?.[measures[index]];
      const shift = change === undefined || (change.low <= 0 && change.high >= 0) ? 0 : change.value;
      return { value: value + shift, low: low + shift, high: high + shift };
    });
    const value = axis.valueAt(last);
    const isLimit = value === (last === 0 ? axis.rule.min : axis.rule.max);
    const end: RangeEnd = { rule: axis.name, end: last === 0 ? 'lowest' : 'highest', value, isLimit };
    return { end, gain: loss(after) - loss(figures) };
  });
  const helping = ends.filter(({ gain }) => gain > 0).sort((a, b) => b.gain - a.gain);
  if (helping.length > 0 || !isMissed) return helping.map(({ end }) => end);
  return ends.filter(({ gain }) => gain === 0).map(({ end }) => ({ ...end, mayNotHelp: true }));
}
