/** What to try, in a space that is too large to try whole. */
import type { Aims } from './aims.js';
import { localModel } from './local-model.js';
import { type Axis, moved, type Point, type Space } from './space.js';
import type { Trial } from './trials.js';

const CLIMB_STEPS = 120;
/** How far a child may lie from its parent, as parts of each range. */
const REACHES = [0.04, 0.12, 0.35];

export class Proposals {
  constructor(
    private readonly space: Space,
    private readonly aims: Aims,
    /** From 0 up to 1. */
    private readonly random: () => number,
  ) {}

  /** The smallest changes there are: one rule at a time, over up to `most` of its values. */
  lines(most: number): Point[] {
    const { axes, home } = this.space;
    return axes.flatMap((axis, at) => {
      const stops = Math.min(axis.count, most);
      return Array.from({ length: stops }, (_, stop) => moved(home, at, axis.indexAt(stop / (stops - 1))));
    });
  }

  /** Anywhere at all or, one time in three, with only two or three rules changed. */
  anywhere(): Point {
    const { axes, home } = this.space;
    const few = this.random() < 1 / 3 ? [0, 1, 2].map(() => this.below(axes.length)) : undefined;
    // Half a step beyond each end gives the ends their fair chance.
    const drawn = (axis: Axis) => axis.indexAt((this.random() * axis.count - 0.5) / (axis.count - 1));
    return axes.map((axis, at) => (few === undefined || few.includes(at) ? drawn(axis) : home[at]));
  }

  /** Points near a trial that its neighbours' figures speak for. `mayGrow` lets them change more rules than it does. */
  childrenOf(parent: Trial, trials: readonly Trial[], count: number, mayGrow: boolean): Point[] {
    const guess = localModel(this.space, parent, trials);
    return Array.from({ length: count }, () => {
      const free = this.freeAxes(parent.point, mayGrow);
      const start = parent.point.map((index, at) => (free.includes(at) ? index : this.space.home[at]));
      return free.length === 0 ? start : this.climb(start, free, guess);
    });
  }

  private below(count: number): number {
    return Math.floor(this.random() * count);
  }

  /** The rules that a child may change: its parent's, give or take one. With an objective, any. */
  private freeAxes(point: Point, mayGrow: boolean): number[] {
    const { axes } = this.space;
    const all = [...axes.keys()];
    if (this.aims.objective !== undefined) return all;
    const [changed, kept] = [true, false].map((wanted) => all.filter((at) => axes[at].isChanged(point[at]) === wanted));
    const revertible = changed.filter((at) => axes[at].holdsPresent);
    const dropped = this.random() < 0.5 ? revertible[this.below(revertible.length)] : undefined;
    const adds = (mayGrow || dropped !== undefined) && kept.length > 0 && this.random() < 0.5;
    return [...changed.filter((at) => at !== dropped), ...(adds ? [kept[this.below(kept.length)]] : [])];
  }

  /** Takes random steps, and keeps each that the guess finds no worse. */
  private climb(start: Point, free: readonly number[], guess: (point: Point) => number[]): Point {
    const { space, aims } = this;
    const reach = REACHES[this.below(REACHES.length)];
    // The least change lies on the edge of the targets, and only figures well inside can be shown to meet them.
    const inset = this.random() * (aims.exact ? 0.5 : 0.9);
    const costOf = (point: Point): number[] => {
      const figures = guess(point).map((value) => ({ value, low: value, high: value }));
      return [aims.miss(figures, 0, inset), -aims.merit(figures), space.changeOf(point)[1]];
    };
    const stepped = (point: Point): Point => {
      const at = free[this.below(free.length)];
      const axis = space.axes[at];
      if (!axis.ordered) return moved(point, at, this.random() < reach ? this.below(axis.count) : start[at]);
      const shifted = (index: number, by: number) => {
        const there = axis.indexAt(axis.placeOf(index) + by);
        return there === index ? Math.max(0, Math.min(axis.count - 1, index + Math.sign(by))) : there;
      };
      const step = reach * this.random() * this.random() * this.random() * (this.random() < 0.5 ? -1 : 1);
      const [low, high] = [shifted(start[at], -reach), shifted(start[at], reach)];
      return moved(point, at, Math.max(low, Math.min(high, shifted(point[at], step))));
    };
    let best = stepped(stepped(start));
    let least = costOf(best);
    // Short climbs end anywhere, which is how a wrong guess gets corrected.
    for (let left = this.random() < 0.25 ? this.below(6) : CLIMB_STEPS; left > 0; left--) {
      const point = this.random() < 0.5 ? stepped(best) : stepped(stepped(best));
      const cost = costOf(point);
      const differs = cost.findIndex((each, at) => each !== least[at]);
      if (differs >= 0 && cost[differs] < least[differs]) [best, least] = [point, cost];
    }
    return best;
  }
}
