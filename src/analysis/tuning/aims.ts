/** How a rule set's figures stand to the targets and the objective. */
import { isRate, objectiveIn, signOf } from '../../engine/objective.js';
import type { ResolvedExperiment } from '../../experiment/experiment.js';
import { type Target, toleranceOf } from '../../experiment/tuning/target.js';
import type { Estimate } from '../../stats/intervals.js';
import type { TargetVerdict } from './results.js';

/** Exact figures are good to about this much, so one that is this near an end of a range is on it. */
const ROUNDING = 1e-9;

type Asked = Pick<ResolvedExperiment, 'target' | 'maximize' | 'minimize' | 'exact'>;

/** The targets' measures, and then the objective's. Figures are listed in this order. */
export const measuresOf = (asked: Asked): string[] => [
  ...new Set([...Object.keys(asked.target), ...[objectiveIn(asked)?.measure ?? []].flat()]),
];

interface Range {
  min: number;
  max: number;
  /** A miss of this much counts as 1, so that misses of different measures can be added. */
  unit: number;
}

function rangeOf(measure: string, { min, max }: Target): Range {
  const ends = [min, max].filter((end) => end !== null);
  const halfWidth = ends.length === 2 ? (ends[1] - ends[0]) / 2 : Infinity;
  const unit = Math.min(halfWidth, Math.max(...ends.map((end) => toleranceOf(measure, end))));
  // No rate lies beyond 0 or 1, so there is no edge there to keep away from.
  const isOpen = (end: number | null, limit: number) => end === null || (isRate(measure) && end === limit);
  return { min: isOpen(min, 0) ? -Infinity : Number(min), max: isOpen(max, 1) ? Infinity : Number(max), unit };
}

/** The end of an interval, with its reach taken this many times. One that stops at 0 does so for a reason. */
function stretched({ value, low, high }: Estimate, end: 'low' | 'high', times: number): number {
  if (end === 'high') return value + times * (high - value);
  return low === 0 && times > 1 ? 0 : value - times * (value - low);
}

/**
 * `hope` says how much of each interval counts in a rule set's favour: 0 goes by the estimates, 1 by the best that the
 * intervals allow, and less than 0 holds luck against it.
 */
export class Aims {
  readonly ranges: Range[];
  readonly objective: { at: number; sign: number } | undefined;
  readonly exact: boolean;

  constructor(asked: Asked) {
    const objective = objectiveIn(asked);
    this.ranges = Object.entries(asked.target).map(([measure, target]) => rangeOf(measure, target));
    this.objective = objective && { at: measuresOf(asked).indexOf(objective.measure), sign: signOf(objective) };
    this.exact = asked.exact;
  }

  /** How far the figures lie outside the targets, each drawn in by `inset` units; 0 inside. */
  miss(figures: readonly Estimate[], hope = 0, inset = 0): number {
    // An exact interval is what different optimal play can give, and all of it has to fit.
    const times = this.exact ? -1 : hope;
    let squares = 0;
    this.ranges.forEach(({ min, max, unit }, at) => {
      const below = min - stretched(figures[at], 'high', times);
      const above = stretched(figures[at], 'low', times) - max;
      const outside = Math.max(below, above) + inset * unit;
      if (outside > ROUNDING) squares += (outside / unit) ** 2;
    });
    return Math.sqrt(squares);
  }

  /** The objective, such that more is better; 0 without one. */
  merit(figures: readonly Estimate[], hope = 0): number {
    if (this.objective === undefined) return 0;
    const { at, sign } = this.objective;
    const value = stretched(figures[at], sign > 0 ? 'high' : 'low', this.exact ? 0 : hope);
    return sign * Math.round(value / ROUNDING) * ROUNDING;
  }

  /** By target, with each interval's reach taken this many times. */
  verdicts(figures: readonly Estimate[], times = 1): TargetVerdict[] {
    return this.ranges.map(({ min, max }, at) => {
      const [low, high] = (['low', 'high'] as const).map((end) => stretched(figures[at], end, this.exact ? 1 : times));
      if (low >= min - ROUNDING && high <= max + ROUNDING) return 'met';
      return high < min || low > max ? 'missed' : 'unsure';
    });
  }

  areMet(figures: readonly Estimate[], times = 1): boolean {
    return this.verdicts(figures, times).every((verdict) => verdict === 'met');
  }

  /** The least distance from an estimate to an end of its range, in reaches of its interval. */
  room(figures: readonly Estimate[]): number {
    const rooms = this.ranges.flatMap(({ min, max }, at) => {
      const { value, low, high } = figures[at];
      return [low === 0 && min <= 0 ? Infinity : (value - min) / (value - low), (max - value) / (high - value)];
    });
    return Math.min(...rooms.filter((room) => !Number.isNaN(room)));
  }
}
