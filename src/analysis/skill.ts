/** How much of the game is skill? */
import { InputError } from '../engine/errors.js';
import { type Plan, type StrategySpec, searches, specsOf } from '../experiment/experiment.js';
import { budgetsIn, goesByWins, LADDER_STATES, paceIn } from '../experiment/plan-skill.js';
import { searchSpec } from '../experiment/searching.js';
import type { Progress, Runner } from '../sim/runner.js';
import type { Estimate } from '../stats/intervals.js';
import { isSolved, strategiesOf } from '../strategies/catalogue.js';
import { type Controls, type Job, withPlan } from './job.js';
import { type BoutBook, type BoutFigures, Bouts } from './ladder/bouts.js';
import { type Met, meet, type Pair } from './ladder/meetings.js';
import { placed, placingGames } from './ladder/placing.js';
import type { Meeting, Rung, SkillResult } from './ladder/results.js';
import { compared } from './mismatches.js';
import { prepareStrategies } from './prepare.js';
import { commonFields, type Inquiry, type Question, type Saved } from './question.js';

type Findings = Pick<SkillResult, 'ladder' | 'thought' | 'overRandom' | 'luck' | 'hasChance' | 'unsolved'>;

const NOTHING: Findings = { ladder: [], thought: [], overRandom: null, luck: null, hasChance: true, unsolved: null };
const LOWEST = { against: null, games: null, unfinished: null, share: null, low: null, high: null, even: null };

const gamesIn = (book: BoutBook): number => Object.values(book).reduce((sum, { games }) => sum + games, 0);
const meetingOf = ({ objectives: _objectives, ...meeting }: Met): Meeting => meeting;

/** If skill won a part of the games outright and a coin decided the rest, this is the coin's part. */
function luckIn({ share, low, high, even }: Meeting, sides: number): Estimate {
  const most = Math.min(1, even * sides);
  const coin = (taken: number) => (most > even ? Math.max(0, Math.min(1, (most - taken) / (most - even))) : 1);
  return { value: coin(share), low: coin(high), high: coin(low) };
}

class Ladder implements Inquiry<SkillResult> {
  readonly plan: Plan;
  private readonly bouts: Bouts;
  private readonly gamesBefore: number;
  private findings: Findings | undefined;

  constructor(
    private readonly job: Job,
    runner: Runner,
    private readonly maxStates: number,
    earlier: BoutBook = {},
    /** Why the solver gave up when the ladder was recorded, so that it need not try again. */
    private readonly unsolved: string | null = null,
  ) {
    this.plan = job.plan;
    this.bouts = new Bouts(job, runner, { ...earlier });
    this.gamesBefore = gamesIn(earlier);
  }

  get games(): number {
    return gamesIn(this.bouts.book) - this.gamesBefore;
  }

  get work(): BoutBook | undefined {
    return this.findings === undefined ? this.bouts.book : undefined;
  }

  played(bout: string): BoutFigures | undefined {
    return this.bouts.book[bout];
  }

  async pursue(controls: Controls): Promise<void> {
    try {
      this.findings = await this.climb(controls);
    } catch (error) {
      if (!controls.signal?.aborted || error !== controls.signal.reason) throw error;
    }
  }

  result(): SkillResult {
    const { plan, findings } = this;
    const [{ rules, players }] = plan.cells;
    const done = { complete: findings !== undefined, games: gamesIn(this.bouts.book) };
    return {
      kind: 'skill',
      ...commonFields(plan),
      seed: plan.experiment.seed,
      ...done,
      rules,
      players,
      maxStates: this.maxStates,
      ...(findings ?? NOTHING),
    };
  }

  private async climb(controls: Controls): Promise<Findings> {
    const { plan, bouts, job, maxStates } = this;
    const pace = plan.strategies.length > 0 ? paceIn(plan, job.sources) : undefined;
    if (pace === undefined || pace.hasNoChoice) return { ...NOTHING, luck: { value: 1, low: 1, high: 1 } };

    const [random, ...entrants] = plan.strategies;
    const thinkers = budgetsIn(plan).map((budget) => searchSpec(job, budget));
    const spine = [random, ...thinkers];
    const optimal = this.unsolved ?? (await this.optimal({ ...controls, maxStates }));

    const during = (task: string): Controls => ({
      ...controls,
      onProgress: (progress: Progress) => controls.onProgress?.({ ...progress, task }),
    });
    const others = entrants.filter(({ label }) => !spine.some((rung) => rung.label === label));
    const order = await placed(spine, others, (pairs) =>
      meet(bouts, pairs, placingGames(plan, pairs), during('Finding the order')),
    );
    if (typeof optimal !== 'string') order.push(optimal);

    const stepsUp = (rungs: StrategySpec[]) => rungs.slice(1).map((rung, at): Pair => [rung, rungs[at]]);
    const pairs = [...stepsUp(order), ...stepsUp(spine), [order[order.length - 1], random] as Pair];
    const met = await meet(bouts, pairs, { first: 1, count: plan.experiment.n }, during('Playing the ladder'));
    const overRandom = meetingOf(met[met.length - 1]);
    const ladder = order.map((spec, at): Rung => {
      const objective = at === 0 ? met[0].objectives?.[1] : met[at - 1].objectives?.[0];
      return {
        strategy: spec.label,
        ...(at === 0 ? LOWEST : meetingOf(met[at - 1])),
        ...(searches(spec) && { budget: spec.params.budget }),
        ...(objective !== undefined && { objective }),
      };
    });
    return {
      ladder,
      thought: thinkers.map(({ params }, at) => ({ ...meetingOf(met[order.length - 1 + at]), budget: params.budget })),
      overRandom,
      luck: luckIn(overRandom, goesByWins(plan) ? plan.cells[0].players : 2),
      hasChance: pace.hasChance,
      unsolved: typeof optimal === 'string' ? optimal : null,
    };
  }

  /** The top rung, or why there is none. */
  private async optimal(controls: Controls): Promise<StrategySpec | string> {
    const { plan, job } = this;
    if (!isSolved(strategiesOf(job.sources.game(plan.game)).optimal)) return 'The game has a strategy of that name.';
    const [cell] = plan.cells;
    const asked = {
      strategies: [{ label: 'optimal', name: 'optimal' }],
      cells: [{ ...cell, lineup: cell.lineup.map(() => 0) }],
    };
    try {
      const solved = await prepareStrategies(withPlan(job, asked), controls, 'ladder');
      this.bouts.job = withPlan(job, { prepared: solved.plan.prepared });
      return specsOf(solved.plan, solved.plan.cells[0])[0];
    } catch (error) {
      if (error instanceof InputError) return error.message;
      throw error;
    }
  }
}

const bookOf = (saved: Saved<SkillResult> | undefined): BoutBook => (saved?.work as BoutBook | undefined) ?? {};

export const skill: Question<SkillResult> = {
  begin: async (job, runner, { maxStates }, earlier) =>
    new Ladder(job, runner, maxStates ?? earlier?.maxStates ?? LADDER_STATES, bookOf(earlier)),
  async differences(job, runner, controls, saved, inFull) {
    // The ladder is played in the same order again, so an unfinished one is checked by as many bouts as it has.
    const book = bookOf(saved);
    const wanted = Object.keys(book).slice(0, inFull ? Infinity : 1);
    if (!saved.complete && wanted.length === 0) return [];
    const again = new Ladder(job, runner, saved.maxStates, {}, saved.unsolved);
    const enough = new AbortController();
    const onProgress = (progress: Progress): void => {
      controls.onProgress?.(progress);
      if (!saved.complete && wanted.every((name) => again.played(name))) enough.abort();
    };
    const signal = AbortSignal.any([enough.signal, ...(controls.signal ? [controls.signal] : [])]);
    await again.pursue({ ...controls, onProgress, signal });
    controls.signal?.throwIfAborted();
    const found = again.result();
    if (!saved.complete)
      return compared(
        'bout',
        wanted.map((name) => book[name]),
        wanted.map((name) => again.played(name) ?? {}),
      );
    return [...compared('rung', saved.ladder, found.ladder), ...compared('budget', saved.thought, found.thought)];
  },
  restate(plan, saved) {
    const { kind, seed, complete, games, rules, players, maxStates } = saved;
    const { ladder, thought, overRandom, luck, hasChance, unsolved } = saved;
    const findings = { ladder, thought, overRandom, luck, hasChance, unsolved };
    return { kind, ...commonFields(plan), seed, complete, games, rules, players, maxStates, ...findings };
  },
};
