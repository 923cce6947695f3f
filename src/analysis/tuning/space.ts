import { keyOf } from '../../engine/plain-data.js';
import type { Rule, RuleValue, RuleValues } from '../../engine/rules.js';
import { magnitudeOf } from '../../experiment/tuning/read-values.js';
import { countOf, type Values, valueAt } from '../../experiment/tuning/values.js';

/** By axis, the index of its value. */
export type Point = readonly number[];

/** How many rules are changed, and how far, each as a part of its range. Fewer rules is less, however far. */
export type Change = [rules: number, distance: number];

/** Two values of a rule are clearly different if they lie this part of its range apart. */
const CLEARLY_APART = 1 / 8 - 1e-9;

/** A range whose end is this many times its start, as in 1..10000, is taken by ratios: 10 is to 20 as 1000 is to 2000. */
const BY_RATIOS = { times: 30, values: 200 };

/** One varied rule or parameter. */
export class Axis {
  readonly count: number;
  /** Numbers and dice go from low to high; words, flags and lists have no order. */
  readonly ordered: boolean;
  /** The index of the present value, or of the nearest to it. */
  readonly nearest: number;
  /** Whether the present value is among those to be tried. */
  readonly holdsPresent: boolean;
  private readonly magnitudes: (number | undefined)[] | undefined;
  private readonly presentMagnitude: number;
  /** For a range that is taken by ratios: its start, in steps. */
  private readonly offset: number | undefined;

  constructor(
    readonly name: string,
    private readonly values: Values,
    readonly rule: Rule,
    readonly present: RuleValue,
  ) {
    this.count = countOf(values);
    this.magnitudes = Array.isArray(values) ? values.map((value) => magnitudeOf(rule, value)) : undefined;
    this.ordered = magnitudeOf(rule, present) !== undefined;
    this.presentMagnitude = magnitudeOf(rule, present) ?? 0;
    const start = Array.isArray(values) || values.from < 0 ? Infinity : Math.max(1, values.from / values.step);
    this.offset = this.count > Math.max(BY_RATIOS.values, BY_RATIOS.times * start) ? start : undefined;
    this.nearest = this.indexNearest();
    this.holdsPresent = keyOf(this.valueAt(this.nearest)) === keyOf(present);
  }

  valueAt(index: number): RuleValue {
    return valueAt(this.values, index);
  }

  /** Where a value lies in the range, from 0 to 1. */
  placeOf(index: number): number {
    const { count, offset } = this;
    return offset === undefined ? index / (count - 1) : Math.log1p(index / offset) / Math.log1p((count - 1) / offset);
  }

  /** The nearest value to a place. */
  indexAt(place: number): number {
    const { count, offset } = this;
    const index =
      offset === undefined ? place * (count - 1) : offset * Math.expm1(place * Math.log1p((count - 1) / offset));
    return Math.max(0, Math.min(count - 1, Math.round(index)));
  }

  areAlike(a: number, b: number): boolean {
    return a === b || (this.ordered && Math.abs(this.placeOf(a) - this.placeOf(b)) < CLEARLY_APART);
  }

  nearerEnd(index: number): number {
    return this.placeOf(index) < 0.5 ? 0 : this.count - 1;
  }

  isChanged(index: number): boolean {
    return !this.holdsPresent || index !== this.nearest;
  }

  /** From the present value. */
  distanceTo(index: number): number {
    if (!this.isChanged(index)) return 0;
    if (this.offset !== undefined) return Math.abs(this.placeOf(index) - this.placeOf(this.nearest));
    const span = this.magnitudeAt(this.count - 1) - this.magnitudeAt(0);
    return this.ordered && span > 0 ? Math.abs(this.magnitudeAt(index) - this.presentMagnitude) / span : 1;
  }

  private magnitudeAt(index: number): number {
    return this.magnitudes ? (this.magnitudes[index] ?? 0) : Number(this.valueAt(index));
  }

  private indexNearest(): number {
    const { values, present, presentMagnitude } = this;
    if (!Array.isArray(values))
      return Math.max(0, Math.min(this.count - 1, Math.round((presentMagnitude - values.from) / values.step)));
    const same = values.findIndex((value) => keyOf(value) === keyOf(present));
    const gap = (index: number) => Math.abs(this.magnitudeAt(index) - presentMagnitude);
    return same >= 0 ? same : values.reduce<number>((best, _, index) => (gap(index) < gap(best) ? index : best), 0);
  }
}

export const moved = (point: Point, axis: number, index: number): Point => point.with(axis, index);

/** Every combination of the axes' values. It is never listed, unless it is small. */
export class Space {
  readonly size: number;
  /** The present rules, or the nearest to them. */
  readonly home: Point;

  constructor(readonly axes: readonly Axis[]) {
    this.size = axes.reduce((size, { count }) => size * count, 1);
    this.home = axes.map(({ nearest }) => nearest);
  }

  all(): Point[] {
    return this.axes.reduce<Point[]>(
      (points, { count }) => points.flatMap((point) => Array.from({ length: count }, (_, index) => [...point, index])),
      [[]],
    );
  }

  valuesAt(point: Point): RuleValues {
    return Object.fromEntries(this.axes.map((axis, at) => [axis.name, axis.valueAt(point[at])]));
  }

  changeOf(point: Point): Change {
    let [rules, distance] = [0, 0];
    this.axes.forEach((axis, at) => {
      rules += Number(axis.isChanged(point[at]));
      distance += axis.distanceTo(point[at]);
    });
    return [rules, distance];
  }

  areAlike(a: Point, b: Point): boolean {
    return this.axes.every((axis, at) => axis.areAlike(a[at], b[at]));
  }

  /** Whether a point that is no better than `first` has nothing to offer: it makes the same changes, and perhaps more. */
  echoes(first: Point, point: Point): boolean {
    const changed = [...this.axes.entries()].filter(([at, axis]) => axis.isChanged(first[at]));
    return changed.length === 0
      ? this.areAlike(first, point)
      : changed.every(([at, axis]) => axis.areAlike(first[at], point[at]));
  }

  /** One step along one axis. Of a few words, each is one step from any other. */
  stepsFrom(point: Point): { axis: number; point: Point }[] {
    return this.axes.flatMap(({ ordered, count }, axis) => {
      const indices = ordered || count > 6 ? [point[axis] - 1, point[axis] + 1] : [...Array(count).keys()];
      return indices
        .filter((index) => index >= 0 && index < count && index !== point[axis])
        .map((index) => ({ axis, point: moved(point, axis, index) }));
    });
  }
}
