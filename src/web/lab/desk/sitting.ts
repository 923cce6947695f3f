import { HandMatch } from '../../../analysis/by-hand/hand-match.js';
import type { Job } from '../../../analysis/job.js';
import { prepareStrategies } from '../../../analysis/prepare.js';
import { about, GameFault } from '../../../engine/errors.js';
import { type Need, nextStep } from '../../../engine/next-step.js';
import { nextTurn } from '../../../engine/portable.js';
import { capitalised, grouped } from '../../../engine/words.js';
import { DEFAULT_MAX_STEPS } from '../../../experiment/experiment.js';
import { NO_SETTINGS } from '../../../experiment/lab-settings.js';
import { resultText } from '../../../report/words/game-result.js';

import { gameResult } from '../../../sim/game-result.js';
import type { Given, Hint, Move, Seat, Step, Turn } from '../protocol.js';
import { Adviser } from './adviser.js';
import { type Choice, choiceFor } from './choice.js';
import type { Call, Desk } from './desk.js';
import { toldLine } from './told.js';

const TELL_EVERY_MS = 50;
/** The settings that bear on a single game. */
const KEPT = ['seed', 'rng', 'maxSteps', 'maximize', 'minimize'];

/** What serves every game among the same players under the same rules, and may have taken long to solve. */
interface Company {
  key: string;
  job: Job;
  people: number[];
  adviser: Adviser;
}

/** A game played by hand. It plays on until it needs a person, and then waits for their move. */
export class Sitting {
  private readonly match: HandMatch;
  private readonly people: number[];
  /** For the step to come. */
  private readonly answers = new Map<number, unknown>();
  private mayRoll = false;
  private waiting: { seat: number; choice?: Choice } = { seat: 0 };
  private readonly job: Job;

  private constructor(
    private readonly company: Company,
    private readonly seats: readonly Seat[],
    game: number,
  ) {
    const { job } = company;
    this.job = job;
    const taken = seats.map(({ name, strategy }) => ({ name, person: strategy === undefined }));
    this.match = job.sources.guard.run(() => new HandMatch(job, taken, game));
    this.people = company.people;
  }

  static async open(
    desk: Desk,
    { settings, seats, game }: Given<'begin'>,
    call: Call,
    last?: Sitting,
  ): Promise<Sitting> {
    // A person's seat needs a strategy for the plan's sake. It is never asked, but `best-response` answers it.
    const [first, ...others] = seats.map(({ strategy }) => strategy ?? 'random');
    const more = Object.fromEntries(Object.entries(settings.more).filter(([key]) => KEPT.includes(key)));
    const key = JSON.stringify([settings.rules, seats, more]);
    if (last?.company.key === key) return new Sitting(last.company, seats, game);
    const planned = await desk.jobOf({ ...NO_SETTINGS, rules: settings.rules, strategies: [first], others, more });
    const job = await prepareStrategies(planned, desk.controlsOf(call));
    call.signal.throwIfAborted();
    last?.company.adviser.close();
    const people = [...seats.keys()].filter((seat) => seats[seat].strategy === undefined);
    return new Sitting({ key, job, people, adviser: new Adviser(desk, job, people) }, seats, game);
  }

  take(move: Move, call: Call): Promise<Turn> {
    const { seat, choice } = this.waiting;
    if (choice === undefined) this.mayRoll = true;
    else
      this.answers.set(
        seat,
        about(['move'], () => this.job.sources.guard.run(() => choice.actionFor(move))),
      );
    return this.playOn(call);
  }

  async playOn(call: Call): Promise<Turn> {
    const { match, job } = this;
    const { narrator } = match;
    const { guard } = job.sources;
    const steps: Step[] = [];
    let told = performance.now();
    try {
      while (match.underWay && narrator.steps < (job.plan.experiment.maxSteps ?? DEFAULT_MAX_STEPS)) {
        const { need, said } = guard.run(() => nextStep(narrator.ruleSet, narrator.state, narrator.names));
        const turn = need && this.turnFor(need, said);
        if (turn !== undefined) return turn;
        // A computer may think for long, and what led up to that should be seen meanwhile.
        if (performance.now() - told > TELL_EVERY_MS || (need?.kind === 'decision' && steps.length === 1)) {
          call.tell({ steps: steps.splice(0) });
          await nextTurn();
          call.signal.throwIfAborted();
          told = performance.now();
        }
        const heading = `${capitalised(narrator.countsLength ? 'step' : job.plan.facts.unit)} ${grouped(narrator.steps + 1)}`;
        try {
          guard.run(() => match.step(this.answers));
        } finally {
          steps.push({ heading, lines: match.lines.map(toldLine) });
        }
        this.answers.clear();
        this.mayRoll = false;
      }
    } finally {
      call.tell({ steps });
    }
    const text = resultText(gameResult(narrator.ending(), narrator), narrator.names, job.plan.facts);
    return { kind: 'over', text, status: this.statusFor(undefined), revealed: match.withheld };
  }

  hint(call: Call): Promise<Hint> {
    return this.company.adviser.hint(this.match, this.waiting.seat, call);
  }

  private turnFor(need: Need, said: readonly string[]): Turn | undefined {
    const { match, people } = this;
    const { ruleSet, state } = match.narrator;
    const told = (seat: number | undefined) => [this.statusFor(seat), ...said].filter(Boolean).join(' ');
    if (need.kind === 'decision') {
      const seat = need.seats.find((each) => people.includes(each) && !this.answers.has(each));
      if (seat === undefined) return undefined;
      const choice = this.job.sources.guard.run(() => choiceFor(ruleSet, state, seat));
      const secret = people.length > 1 && (match.hidden || need.simultaneous);
      this.waiting = { seat, choice };
      return { kind: 'decide', seat, name: this.seats[seat].name, status: told(seat), control: choice.control, secret };
    }
    // Dice that belong to nobody wait only where nothing else would ever pause the game.
    const { seat, cards } = need;
    if (this.mayRoll || (seat === undefined ? ruleSet.hasDecisions : !people.includes(seat))) return undefined;
    this.waiting = { seat: seat ?? people[0] ?? 0 };
    const verb = cards === 'deal' && seat !== undefined ? 'draw' : (cards ?? 'roll');
    return {
      kind: 'roll',
      name: seat === undefined ? undefined : this.seats[seat].name,
      status: told(undefined),
      verb,
    };
  }

  /** Without a seat, what all the people may see. A view is promised only to somebody who is about to move. */
  private statusFor(seat: number | undefined): string {
    const { match, people } = this;
    if (seat === undefined && match.hidden && people.length > 1) return '';
    try {
      return this.job.sources.guard.run(() => match.status(seat ?? people[0] ?? 0));
    } catch (error) {
      if (error instanceof GameFault && seat === undefined) return '';
      throw error;
    }
  }
}
