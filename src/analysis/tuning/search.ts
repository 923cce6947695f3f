/** Few games for most rule sets, and more for those that may be the answer. */
import seedrandom from 'seedrandom';
import { sha256 } from '../../engine/portable.js';
import type { Aims } from './aims.js';
import type { Logbook } from './logbook.js';
import { Proposals } from './proposals.js';
import { moved, type Point, type Space } from './space.js';
import { type Care, MOST_SHOWN, Standings, WARY } from './standings.js';
import { byChange, type Trial, Trials } from './trials.js';

/** The games of a first look: as many as the budget allows. */
const FIRST_GAMES = { most: 200, least: 10, leastForWhole: 50 };
const MOST_TRIED_WHOLE = 3000;
/** Bounds the memory and the record, whatever the space and the budget. */
const MOST_TRIED = 20_000;
/** Enough for an interval of ±0.7 points, after the levels before it. */
const USUAL_GAMES = 12_800;
/** Promotions go out about this many first looks' worth at a time. */
const ROUND = 300;
/** The search leaves a large space after this many generations that did no better, or twice that if nothing is met. */
const PATIENCE = 6;
const MOST_GENERATIONS = 80;
/** In units of a target. Further inside than this, it is all the same. */
const DEEP_INSIDE = 2;
const EFFORT = {
  sampled: { line: 24, opening: 800, children: 8, strays: 12 },
  exact: { line: 5, opening: 40, children: 3, strays: 2 },
};

export interface SearchTask {
  space: Space;
  aims: Aims;
  measures: readonly string[];
  logbook: Logbook;
  seed: string;
  /** What the search may have spent when it is done: games, or exact rule sets. */
  budget: number;
}

export class Search {
  readonly trials: Trials;
  /** Whether the budget ended a part of the search that was needed. */
  cutShort = false;
  private readonly standings: Standings;
  private readonly whole: boolean;
  private readonly depth: number;

  constructor(private readonly task: SearchTask) {
    const { space, aims, logbook, budget, measures } = task;
    const eachIfWhole = Math.floor(budget / 2 / space.size);
    this.whole = aims.exact
      ? space.size <= Math.min(budget, MOST_TRIED)
      : space.size <= MOST_TRIED_WHOLE && (eachIfWhole >= FIRST_GAMES.leastForWhole || space.size <= 30);
    const affordable = this.whole ? Math.min(eachIfWhole, budget / 200) : budget / 800;
    const first = Math.floor(Math.max(FIRST_GAMES.least, Math.min(FIRST_GAMES.most, affordable)));
    this.trials = new Trials(space, logbook, aims.exact ? 0 : first, measures);
    this.standings = new Standings(space, aims);
    let depth = 0;
    while (!aims.exact && this.trials.costOf(depth + 1) <= Math.min(2 * USUAL_GAMES, budget / 10)) depth++;
    this.depth = depth;
  }

  /** The rule sets to measure again, best first. None if every one was skipped. */
  async run(): Promise<Trial[]> {
    const { space, aims, budget } = this.task;
    const { depth } = this;
    if (this.whole) {
      const changes = space.all().map((point) => ({ point, change: space.changeOf(point) }));
      await this.look(changes.sort(byChange).map(({ point }) => point));
    } else await this.explore();
    if (aims.exact || this.trials.all.length === 0) return this.shortlist();

    // The likeliest go first, so that there is an answer wherever the budget ends.
    await this.secure();
    for (const hope of [0, WARY / 2, WARY]) {
      const settled = await this.settle({ hope, depth, wanted: MOST_SHOWN }, this.found ? budget : budget / 4);
      this.cutShort ||= !settled && this.left < this.trials.costOf(depth);
    }
    await this.deepen();
    if (!this.found) await this.tryEnds();
    return this.shortlist();
  }

  /** A miss that is far wider than the nearest is of no use to anybody. */
  private shortlist(): Trial[] {
    const leaders = this.leaders();
    const misses = leaders.map(({ figures }) => this.task.aims.miss(figures));
    return leaders.filter((_, at) => misses[at] <= 2 * misses[0] + 1);
  }

  leaders(): Trial[] {
    return this.standings.leaders(this.trials.all);
  }

  private get left(): number {
    return this.task.budget - this.task.logbook.spent;
  }

  private get found(): boolean {
    return this.trials.all.some((trial) => this.standings.isSure(trial));
  }

  /** A first look at the new ones among these, as far as the budget goes. */
  private async look(points: readonly Point[], generation = 0): Promise<void> {
    const { trials } = this;
    const fresh = [...new Map(points.map((point) => [String(point), point])).values()].filter(
      (each) => !trials.has(each),
    );
    const room = Math.max(0, Math.min(Math.floor(this.left / trials.costOf(0)), MOST_TRIED - trials.count));
    await trials.add(fresh.slice(0, room), generation);
  }

  /** Gives more games to the trials in doubt until none is, and says whether the allowance was enough for that. */
  private async settle(care: Care, allowance: number): Promise<boolean> {
    const { trials, standings } = this;
    const floor = Math.max(0, this.left - allowance);
    for (;;) {
      const round: Trial[] = [];
      let [cost, isShort] = [0, false];
      for (const trial of standings.inDoubt(trials.all, care)) {
        const more = trials.costOf(trial.level + 1);
        isShort = cost + more > this.left - floor;
        if (isShort) break;
        round.push(trial);
        cost += more;
        if (cost >= ROUND * trials.costOf(0)) break;
      }
      if (round.length === 0) return !isShort;
      await trials.promote(round);
    }
  }

  /** Confirms any one rule set, trying first those deepest inside the targets, which take the fewest games. */
  private async secure(): Promise<void> {
    const { aims } = this.task;
    const { trials, depth } = this;
    const floor = Math.max(this.left / 8, this.left - 8 * trials.costOf(depth));
    while (!this.found) {
      const hopeful = trials.all
        .filter(({ level, figures }) => level <= depth && aims.miss(figures, WARY) === 0)
        .map((trial) => ({ trial, offCentre: aims.miss(trial.figures, 0, DEEP_INSIDE) }))
        .sort((a, b) => a.offCentre - b.offCentre);
      const round: Trial[] = [];
      let cost = 0;
      for (const { trial } of hopeful) {
        cost += trials.costOf(trial.level + 1);
        if (cost > this.left - floor || (round.length > 0 && cost > trials.costOf(depth))) break;
        round.push(trial);
      }
      if (round.length === 0) return;
      await trials.promote(round);
    }
  }

  /** Settles first place more closely, and goes on for as long as nothing is sure and something may be. */
  private async deepen(): Promise<void> {
    const { aims } = this.task;
    const { trials } = this;
    const isHopeful = () => !this.found && trials.all.some(({ figures }) => aims.miss(figures, WARY) === 0);
    const last = this.depth + (aims.objective === undefined ? 1 : 2);
    for (let depth = this.depth + 1; depth <= last || isHopeful(); depth++) {
      if (trials.costOf(depth) > this.left) {
        this.cutShort ||= isHopeful();
        return;
      }
      if (isHopeful()) {
        for (const hope of [0, WARY]) await this.settle({ hope, depth, wanted: 1 }, this.left);
        // A target that takes this many games has had no other leaders confirmed yet.
        if (this.found) await this.settle({ hope: 0, depth, wanted: MOST_SHOWN }, 8 * trials.costOf(depth));
      } else {
        const rivals = depth > this.depth + 1 ? 4 : 8;
        await this.settle({ hope: WARY / 2, depth, wanted: 1 }, rivals * trials.costOf(depth));
      }
    }
  }

  /** Where the targets are out of reach, the nearest rule set is often at the end of a range, by a hair. */
  private async tryEnds(): Promise<void> {
    const { space } = this.task;
    const { trials } = this;
    for (const [at, axis] of space.axes.entries()) {
      const [best] = this.leaders();
      if (!axis.ordered || best === undefined) continue;
      const end = moved(best.point, at, axis.nearerEnd(best.point[at]));
      if (!space.areAlike(end, best.point)) continue;
      await this.look([end]);
      for (let trial = trials.find(end); trial && trial.level < best.level; trial = trials.find(end)) {
        if (trials.costOf(trial.level + 1) > this.left) return;
        await trials.promote([trial]);
      }
    }
  }

  /** Samples a large space, and then breeds from the best that it has found. */
  private async explore(): Promise<void> {
    const { space, aims, budget, seed } = this.task;
    const { trials, depth } = this;
    const effort = EFFORT[aims.exact ? 'exact' : 'sampled'];
    const proposals = new Proposals(space, aims, seedrandom.alea(sha256(`tune ${seed}`)));
    const strays = (count: number) => Array.from({ length: count }, () => proposals.anywhere());
    const opening = Math.max(2, Math.min(effort.opening, Math.floor(budget / 4 / trials.costOf(0))));
    const stops = Math.max(2, Math.min(effort.line, Math.floor(opening / 2 / space.axes.length)));
    await this.look([space.home, ...proposals.lines(stops)].slice(0, opening));
    // A refusal costs no games, so a space that is mostly refused is sampled until enough of it is not.
    const goal = aims.exact ? Math.min(2 * opening, trials.all.length + opening) : opening;
    for (let draws = 0; trials.all.length < goal && draws < MOST_TRIED / 2 && this.left > budget / 2; draws += opening)
      await this.look(strays(Math.min(opening, goal - trials.all.length)));

    const reserve = aims.exact ? 0 : budget / 4;
    let [best, idle] = ['', 0];
    for (let generation = 1; generation <= MOST_GENERATIONS && trials.all.length > 0; generation++) {
      await this.settle({ hope: WARY / 2, depth, wanted: MOST_SHOWN }, Math.min(budget / 25, this.left - reserve));
      const standing = String(this.leaders().map(({ point }) => point));
      [best, idle] = [standing, standing === best ? idle + 1 : 0];
      if (idle >= (this.found ? PATIENCE : 2 * PATIENCE)) return;
      if (this.left <= reserve) {
        this.cutShort = true;
        return;
      }
      const mayGrow = !this.found || this.leaders().length < MOST_SHOWN;
      const children = this.parents().flatMap((parent) =>
        proposals.childrenOf(parent, trials.all, effort.children, mayGrow),
      );
      const steps = space.stepsFrom(this.leaders()[0].point).map(({ point }) => point);
      await this.look([...children, ...steps, ...strays(effort.strays)], generation);
    }
  }

  /** The leaders, and the nearest misses among those that would beat them: by the objective, or by changing less. */
  private parents(): Trial[] {
    const { standings, trials, task } = this;
    const leaders = this.leaders();
    const nearest = (some: Trial[], most: number) =>
      standings.distinct(
        standings.ranked(some, 0).map(({ trial }) => trial),
        most,
      );
    if (task.aims.objective !== undefined) {
      const lead = task.aims.merit(leaders[0].figures);
      const better = trials.all.filter(({ figures }) => task.aims.merit(figures) > lead);
      const stars = better.toSorted((a, b) => task.aims.merit(b.figures) - task.aims.merit(a.figures)).slice(0, 1);
      return [...new Set([...leaders, ...nearest(better, 3), ...stars])];
    }
    const mostRules = this.found ? Math.max(...leaders.map(({ change }) => change[0])) : 3;
    const rivals = trials.all.filter((trial) => !leaders.some(({ point }) => task.space.echoes(point, trial.point)));
    const counts = Array.from({ length: mostRules }, (_, at) => at + 1).slice(-3);
    return [
      ...leaders,
      ...counts.flatMap((rules) =>
        nearest(
          rivals.filter(({ change }) => change[0] === rules),
          2,
        ),
      ),
    ];
  }
}
