/** Which rules hit a designer's targets? */
import { InputError } from '../engine/errors.js';
import { objectiveIn } from '../engine/objective.js';
import { plural } from '../engine/words.js';
import { type Plan, searches } from '../experiment/experiment.js';
import { isUse } from '../experiment/tuning/target.js';
import type { Progress, Runner } from '../sim/runner.js';
import { isSolved, strategiesOf } from '../strategies/catalogue.js';
import type { Controls, Job } from './job.js';
import { compared } from './mismatches.js';
import { commonFields, type Inquiry, type Question, type Saved } from './question.js';
import { Aims, measuresOf } from './tuning/aims.js';
import { candidateOf, measureAgain } from './tuning/answer.js';
import { playWords } from './tuning/commands.js';
import { effectsAt, rangeEnds } from './tuning/effects.js';
import type { Gauge, Outcome } from './tuning/gauge.js';
import { type Entry, Logbook } from './tuning/logbook.js';
import type { Skipped, TuneResult } from './tuning/results.js';
import { assignments, RuleSets, type Setup } from './tuning/rule-sets.js';
import { sampledGauge } from './tuning/sampled-gauge.js';
import { Search } from './tuning/search.js';

/** Parts of a budget of games. What the search leaves goes to measuring its answer again. */
const SHARES = { search: 0.65, effects: 0.1 };
/** Enough of the saved work to notice, before a resume, that the game has changed. */
const CHECKED_ENTRIES = 3;

type Findings = Pick<TuneResult, 'candidates' | 'present' | 'effects' | 'rangeEnds' | 'tried' | 'run'>;

async function gaugeFor(job: Job, ruleSets: RuleSets, runner: Runner, controls: Controls): Promise<Gauge> {
  if (!job.plan.experiment.exact) return sampledGauge(job, ruleSets, runner, controls);
  return (await import('./tuning/exact-gauge.js')).exactGauge(job, ruleSets, controls);
}

const gamesIn = (entries: readonly Entry[]): number => entries.reduce((sum, [, { games }]) => sum + games, 0);

class Tuning implements Inquiry<TuneResult> {
  readonly plan: Plan;
  private readonly ruleSets: RuleSets;
  private readonly logbook: Logbook;
  private readonly search: Search;
  private readonly around;
  private readonly budget: number;
  private gauge: Gauge | undefined;
  private findings: Findings | undefined;
  private task = 'Searching';

  constructor(
    private readonly job: Job,
    private readonly runner: Runner,
    private readonly earlier: readonly Entry[] = [],
  ) {
    const { experiment } = job.plan;
    const { seed, confidence, exact } = experiment;
    this.plan = job.plan;
    this.budget = experiment.budget ?? 0;
    this.ruleSets = new RuleSets(job);
    this.logbook = new Logbook(async (requests, found) => this.gauge?.(requests, found), earlier);
    const [{ space }, aims, measures] = [this.ruleSets, new Aims(experiment), measuresOf(experiment)];
    this.around = { space, aims, measures, logbook: this.logbook, confidence };
    this.search = new Search({ ...this.around, seed, budget: Math.floor(this.budget * (exact ? 1 : SHARES.search)) });
  }

  get games(): number {
    return gamesIn(this.logbook.entries) - gamesIn(this.earlier);
  }

  get work(): Entry[] | undefined {
    return this.findings === undefined ? this.logbook.entries : undefined;
  }

  async pursue(controls: Controls): Promise<void> {
    const onProgress = (progress: Progress) => controls.onProgress?.(this.progress(progress));
    const gauge = await gaugeFor(this.job, this.ruleSets, this.runner, { ...controls, onProgress });
    this.gauge = (requests, found) =>
      gauge(requests, (index, outcome) => {
        found(index, outcome);
        if (this.plan.experiment.exact) onProgress({ stage: 'solving', done: 0, total: 0 });
      });
    try {
      this.findings = await this.find();
    } catch (error) {
      if (!controls.signal?.aborted || error !== controls.signal.reason) throw error;
    }
  }

  result(): TuneResult {
    const { plan, search, findings, around } = this;
    const none = { candidates: [], present: null, effects: [], rangeEnds: [], tried: [], run: null };
    const { tried, ...found } = findings ?? none;
    const [leader] = findings === undefined ? search.leaders() : [];
    return {
      kind: 'tune',
      ...commonFields(plan),
      seed: plan.experiment.seed,
      complete: findings !== undefined,
      games: gamesIn(this.logbook.entries),
      measures: around.measures,
      rules: this.ruleSets.present,
      ...found,
      search: {
        size: around.space.size,
        tried: search.trials.all.length,
        skipped: this.skipped(),
        cutShort: search.cutShort,
        ...(leader && { leading: around.space.valuesAt(leader.point) }),
      },
      tried,
    };
  }

  /** The work's own progress, in place of that of one round of it. Most searches end well within their budget. */
  private progress({ stage, done, workers }: Progress): Progress {
    const { budget, logbook, search, task, around } = this;
    if (this.plan.experiment.exact) {
      const total = Math.max(logbook.spent, Math.min(budget, around.space.size));
      return { stage: 'solving', task: 'Working out rule sets', done: logbook.spent, total };
    }
    const doing = task === 'Searching' ? `${task} (${plural(search.trials.count, 'rule set')})` : task;
    return {
      stage: 'playing',
      task: doing,
      done: logbook.spent + (stage === 'playing' ? done : 0),
      total: budget,
      workers,
    };
  }

  private skipped(): Skipped[] {
    const byReason = new Map<string, Skipped>();
    for (const { why, message, point } of this.search.trials.skipped) {
      const known = byReason.get(why) ?? { why, count: 0, example: this.around.space.valuesAt(point), message };
      byReason.set(why, { ...known, count: known.count + 1 });
    }
    return [...byReason.values()];
  }

  private async find(): Promise<Findings> {
    const { search, around, ruleSets, logbook, budget } = this;
    const { space, measures } = around;
    const leaders = await search.run();
    this.task = 'Measuring the best again';
    const forEffects = budget * SHARES.effects;
    const { measured, present } =
      leaders.length === 0
        ? { measured: [], present: undefined }
        : await measureAgain(leaders, search.trials, around, budget - forEffects - logbook.spent);
    if (measured.length === 0) throw this.nothingPlayable();

    this.task = 'Finding which rules matter';
    const [{ trial: best, reading }] = measured;
    const effects = await effectsAt(best.point, around, Math.min(2 * forEffects, budget - logbook.spent));
    const setup = ruleSets.setUp(space.valuesAt(best.point));
    return {
      candidates: measured.map((each) => candidateOf(space.valuesAt(each.trial.point), each.reading, ruleSets, around)),
      present: present === undefined ? null : candidateOf({}, present, ruleSets, around),
      effects,
      rangeEnds: rangeEnds(best.point, reading.figures, effects, around),
      run: this.runWords(setup),
      tried: search.trials.all.map(({ point, games, own, level }) => ({
        varied: space.valuesAt(point),
        games,
        measures: Object.fromEntries(measures.map((measure, at) => [measure, own[level][at].value])),
      })),
    };
  }

  private runWords(setup: Setup): string[] | null {
    const words = playWords(this.job, this.ruleSets, setup);
    const objective = objectiveIn(this.plan.experiment);
    const catalogue = strategiesOf(this.ruleSets.game);
    // In a run, a solved strategy or a search would play for the objective.
    const isShown =
      objective &&
      !isUse(objective.measure) &&
      !setup.specs.some((spec) => searches(spec) || isSolved(catalogue[spec.name ?? '']));
    return words === undefined
      ? null
      : ['run', ...words, ...(isShown ? [`--${objective.direction}`, objective.measure] : [])];
  }

  private nothingPlayable(): InputError {
    const [{ example, message }] = this.skipped().sort((a, b) => b.count - a.count);
    const count = plural(this.search.trials.count, 'rule set');
    return new InputError(
      `All ${count} that were tried had to be skipped, so there is nothing to choose from. Vary other values. ` +
        `With ${assignments(example).join(', ')}: ${message}`,
    );
  }
}

const entriesOf = (saved: Saved<TuneResult> | undefined): Entry[] => (saved?.work as Entry[] | undefined) ?? [];

export const tune: Question<TuneResult> = {
  async begin(job, runner, _controls, earlier) {
    if (!job.plan.experiment.exact) await runner.start();
    return new Tuning(job, runner, entriesOf(earlier));
  },
  async differences(job, runner, controls, saved, inFull) {
    if (!saved.complete) {
      const entries = entriesOf(saved).slice(0, inFull ? Infinity : CHECKED_ENTRIES);
      const outcomes: Outcome[] = [];
      const gauge = await gaugeFor(job, new RuleSets(job), runner, controls);
      await gauge(
        entries.map(([request]) => request),
        (index, outcome) => {
          outcomes[index] = outcome;
        },
      );
      // A message may name a file, which may have moved.
      const figures = (outcome: Outcome) => ({ ...outcome, message: undefined });
      return compared(
        'measuring',
        entries.map(([, outcome]) => figures(outcome)),
        outcomes.map(figures),
      );
    }
    const again = new Tuning(job, runner);
    await again.pursue(controls);
    controls.signal?.throwIfAborted();
    const found = again.result();
    return [
      ...compared('candidate', saved.candidates, found.candidates),
      ...compared('effect', saved.effects, found.effects),
      ...compared('tried rule set', saved.tried, found.tried),
    ];
  },
  restate(plan, saved) {
    const { kind, seed, complete, games, measures, rules } = saved;
    const { candidates, present, effects, rangeEnds, run, search, tried } = saved;
    const found = { candidates, present, effects, rangeEnds, run, search, tried };
    return { kind, ...commonFields(plan), seed, complete, games, measures, rules, ...found };
  },
};
