/** Which trials are ahead, and which need more games before that can be said. */
import type { Aims } from './aims.js';
import type { Space } from './space.js';
import { byChange, type Trial } from './trials.js';

export const MOST_SHOWN = 5;
/** Where nothing meets the targets. */
const MOST_NEAREST = 3;
/** The search looks at its figures again and again, so it takes their intervals this many times as wide. */
export const WARY = 1.3;
/** From this level on, a trial's games are dear, and those that are like it wait to see how it does. */
const DEAR_FROM_LEVEL = 2;

/** How thorough a round of promotions is. */
export interface Care {
  /** See `Aims`. */
  hope: number;
  /** The last level. */
  depth: number;
  /** How many clearly different leaders to look for. */
  wanted: number;
}

export class Standings {
  constructor(
    private readonly space: Space,
    private readonly aims: Aims,
  ) {}

  isSure({ figures }: Trial): boolean {
    return this.aims.areMet(figures, WARY);
  }

  /** Those that may meet the targets by their objective or their change, and then the others by how near they come. */
  ranked(trials: readonly Trial[], hope: number): { trial: Trial; miss: number }[] {
    const { aims } = this;
    return trials
      .map((trial) => {
        const miss = aims.miss(trial.figures, hope) > 0 ? aims.miss(trial.figures, Math.min(0, hope)) : 0;
        return { trial, miss, merit: aims.merit(trial.figures, hope) };
      })
      .sort((a, b) => a.miss - b.miss || b.merit - a.merit || byChange(a.trial, b.trial));
  }

  /** The first few of these that are clearly different from each other. */
  distinct(trials: readonly Trial[], most: number): Trial[] {
    const kept: Trial[] = [];
    for (const trial of trials) {
      if (kept.length === most) break;
      if (!kept.some(({ point }) => this.space.echoes(point, trial.point))) kept.push(trial);
    }
    return kept;
  }

  /** Goes down the ranking until there are enough leaders, and lists those on the way that are still in doubt. */
  *inDoubt(trials: readonly Trial[], { hope, depth, wanted }: Care): Generator<Trial> {
    const found = trials.some((trial) => this.isSure(trial));
    const ahead: Trial[] = [];
    for (const { trial, miss } of this.ranked(trials, hope)) {
      if (ahead.length === wanted || (miss > 0 && (found || ahead.length >= MOST_NEAREST))) return;
      if (ahead.some(({ point }) => this.space.echoes(point, trial.point))) continue;
      const isDeep = trial.level >= depth;
      const isKnown = miss > 0 ? isDeep : this.isSure(trial) && (isDeep || this.aims.objective === undefined);
      if (isKnown || (!isDeep && trial.level >= DEAR_FROM_LEVEL)) ahead.push(trial);
      if (!isKnown && !isDeep) yield trial;
    }
  }

  /** The answer as it stands: those that surely meet the targets or, if none does, the nearest. */
  leaders(trials: readonly Trial[]): Trial[] {
    const sure = trials.filter((trial) => this.isSure(trial));
    const ranked = this.ranked(sure.length > 0 ? sure : trials, -0.5);
    return this.distinct(
      ranked.map(({ trial }) => trial),
      sure.length > 0 ? MOST_SHOWN : MOST_NEAREST,
    );
  }
}
