/** The rule sets that a search has measured, each on as many games as it has seemed worth. */
import { sumOf } from '../../sim/tally/parts/part.js';
import type { Estimate } from '../../stats/intervals.js';
import { FIRST_GAME, isSkip, type Outcome, type Reading, type Skip } from './gauge.js';
import type { Logbook } from './logbook.js';
import type { Change, Point, Space } from './space.js';

/** Each level has this many times the games of the one before. */
const GROWTH = 4;
/** Below this level, each generation has luck of its own, so that one lucky run of games cannot mislead them all. */
const SHARED_FROM_LEVEL = 2;

export interface Trial {
  readonly point: Point;
  readonly change: Change;
  readonly generation: number;
  level: number;
  games: number;
  /** By level: what its own games until then showed. */
  readonly own: Estimate[][];
  /** The last of those, with what is known of the luck that it shared. */
  figures: Estimate[];
}

export const byChange = (a: Pick<Trial, 'change'>, b: Pick<Trial, 'change'>): number =>
  a.change[0] - b.change[0] || a.change[1] - b.change[1];

function pooled(trial: Trial, { figures, games }: Reading, pools: readonly boolean[]): Estimate[] {
  const part = games / (games + trial.games);
  return figures.map((figure, at) => {
    if (trial.games === 0 || !pools[at]) return figure;
    const value = part * figure.value + (1 - part) * trial.own[trial.level][at].value;
    const narrowed = (end: number) => value + (end - figure.value) * Math.sqrt(part);
    return { value, low: figure.low === 0 ? 0 : narrowed(figure.low), high: narrowed(figure.high) };
  });
}

/**
 * Games that were lucky for one rule set were so for all. Those that played on show by how much, and the figures of the
 * rest are moved back by that. Their intervals only grow, since those that played on are no fair sample.
 */
function allowForLuck(peers: readonly Trial[], level: number): void {
  const further = peers.filter((trial) => trial.level > level);
  if (further.length < 3) return;
  const widthOf = ({ low, high }: Estimate) => high - low;
  const luck = further[0].figures.map((_, at) => {
    const gain = sumOf(further.map(({ own }) => own[level][at].value - own[own.length - 1][at].value));
    return gain / sumOf(further.map(({ own }) => widthOf(own[level][at]))) || 0;
  });
  for (const trial of peers.filter((each) => each.level === level)) {
    trial.figures = trial.own[level].map((figure, at) => {
      const { value, low, high } = figure;
      const shift = -luck[at] * widthOf(figure);
      return { value: value + shift, low: low + Math.min(0, shift), high: high + Math.max(0, shift) };
    });
  }
}

export class Trials {
  readonly skipped: (Skip & { point: Point })[] = [];
  private readonly open = new Map<string, Trial>();
  private readonly seen = new Set<string>();
  private readonly pools: boolean[];

  constructor(
    private readonly space: Space,
    private readonly logbook: Logbook,
    /** At the first level; 0 where figures are exact. */
    private readonly firstGames: number,
    measures: readonly string[],
  ) {
    // Luck inflates a seat edge, the more so the fewer the games, so only its latest figure counts.
    this.pools = measures.map((measure) => measure !== 'seatEdge');
  }

  /** In the order in which they were first measured. */
  get all(): Trial[] {
    return [...this.open.values()];
  }

  /** With those that were skipped. */
  get count(): number {
    return this.seen.size;
  }

  has(point: Point): boolean {
    return this.seen.has(String(point));
  }

  find(point: Point): Trial | undefined {
    return this.open.get(String(point));
  }

  /** What a level takes of the budget. */
  costOf(level: number): number {
    return Math.max(1, this.firstGames * GROWTH ** level);
  }

  /** Takes a first look at points that it has not seen. */
  async add(points: readonly Point[], generation: number): Promise<void> {
    const trials = points.map((point) => {
      this.seen.add(String(point));
      return { point, change: this.space.changeOf(point), generation, level: -1, games: 0, own: [], figures: [] };
    });
    await this.promote(trials);
  }

  /** Plays each one's next level. */
  async promote(trials: readonly Trial[]): Promise<void> {
    const requests = trials.map(({ point, level: last, generation }) => {
      const level = last + 1;
      const own = level < SHARED_FROM_LEVEL ? generation * FIRST_GAME.perGeneration : 0;
      const first = this.firstGames === 0 ? 1 : FIRST_GAME.search + level * FIRST_GAME.perLevel + own;
      return { varied: this.space.valuesAt(point), first, count: this.firstGames * GROWTH ** level };
    });
    try {
      await this.logbook.measure(requests);
    } finally {
      // A search that is stopped halfway can still say which is ahead.
      this.take(
        trials,
        requests.map((request) => this.logbook.outcomeOf(request)),
      );
    }
  }

  private take(trials: readonly Trial[], outcomes: readonly (Outcome | undefined)[]): void {
    for (const [at, outcome] of outcomes.entries()) {
      const trial = trials[at];
      if (outcome === undefined) continue;
      if (isSkip(outcome)) {
        this.skip(trial.point, outcome);
        continue;
      }
      trial.figures = pooled(trial, outcome, this.pools);
      trial.own.push(trial.figures);
      trial.games += outcome.games;
      trial.level++;
      this.open.set(String(trial.point), trial);
    }
    for (const generation of new Set(trials.map((trial) => trial.generation))) {
      const peers = this.all.filter((trial) => trial.generation === generation);
      for (let level = 0; level < SHARED_FROM_LEVEL; level++) allowForLuck(peers, level);
    }
  }

  skip(point: Point, skip: Skip): void {
    this.open.delete(String(point));
    this.skipped.push({ ...skip, point });
  }
}
