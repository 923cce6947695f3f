import { BaseTable } from '../../engine/base-table.js';
import { type Dice, requireDice } from '../../engine/dice/dice.js';
import { ContractError } from '../../engine/errors.js';
import { WHOLE_GAME } from '../../engine/metrics.js';
import { sameData } from '../../engine/plain-data.js';
import { beat } from '../../engine/pulse.js';
import type { RuleSet } from '../../engine/ruleset.js';
import { requireDecisionFirst } from '../../engine/step-order.js';
import { grouped } from '../../engine/words.js';
import { noteCut } from '../cut-dice.js';
import type { Sliced, Work } from '../work.js';
import { Branches, CUT_OFF, oddsOf, sampler } from './branches.js';
import { Copier } from './moulds.js';

const NOBODY: readonly number[] = [];
/** A step that has come this far is worth sizing up, so that a huge one is refused without using the whole budget. */
const BRANCHES_BEFORE_PROBES = 10_000;
const PROBE_GROUPS = 5;
const PROBES_A_GROUP = 100;
const PROBE_MARGIN = 2;

/** The solver's table. It runs the game's own step on copies of a state, once for each way that the dice can fall. */
export class Explorer extends BaseTable {
  readonly branches = new Branches();
  /** Steps run so far. */
  runs = 0;
  /** The state after the last run. */
  after: unknown;
  /** Whether the last run was abandoned as negligible. */
  cutOff = false;
  /** What the last run counted, with a column for each of the counters that were asked for. */
  readonly counted: Float64Array;
  /** Columns that were seen to depend on something that the game's declared rounds leave out. */
  readonly miscounted = new Set<number>();
  private readonly copier = new Copier();
  private readonly columnOf: number[] = [];
  /** If set, a seat's rolls take these answers first. */
  scripts: readonly (readonly number[])[] | undefined = undefined;
  private readonly allAnswers: number[] = [];
  private answered = 0;
  private diceCut = 0;
  private readonly scriptPositions: number[];
  private readonly everyone: readonly number[];
  private readonly alone: readonly (readonly number[])[];
  private before: unknown;
  /** By seat; undefined while finding out who decides. */
  private actions: readonly unknown[] | undefined;
  private asked = NOBODY;
  /** By seat: the action that was taken in finding that out. */
  private readonly standIns: unknown[];
  private readonly mostBranches: number;

  constructor(
    ruleSet: RuleSet,
    readonly work: Work,
    counters: readonly number[],
  ) {
    super(ruleSet);
    this.counted = new Float64Array(counters.length);
    for (const [column, counter] of counters.entries()) this.columnOf[counter] = column;
    this.everyone = Array.from({ length: this.players }, (_, seat) => seat);
    this.alone = this.everyone.map((seat) => [seat]);
    this.scriptPositions = this.everyone.map(() => 0);
    this.standIns = this.everyone.map(() => undefined);
    this.mostBranches = work.budget.steps / 10;
  }

  /** The seats that decide in the step from this state. */
  deciders(state: unknown): readonly number[] {
    if (!this.ruleSet.hasDecisions) return NOBODY;
    this.branches.reset();
    this.run(state, undefined);
    return this.asked;
  }

  /** Finding the deciders has often done this already. */
  runFirstBranch(state: unknown, actions: readonly unknown[]): void {
    const { asked, standIns } = this;
    let isDone = this.before === state && this.actions === undefined;
    for (let at = 0; isDone && at < asked.length; at++) isDone = standIns[asked[at]] === actions[asked[at]];
    if (isDone) {
      this.actions = actions;
      return;
    }
    this.branches.reset();
    this.run(state, actions);
  }

  /** Calls `attempt`, which rolls at this table, once for each way that its dice can fall, and `visit` after each. */
  *enumerate<T>(attempt: () => T, visit: (chance: number, result: T) => void): Sliced<void> {
    const { branches, work } = this;
    branches.reset();
    for (let count = 1; ; count++) {
      const result = attempt();
      visit(branches.chance, result);
      const goesOn = branches.next();
      if (work.isDue(1) || this.wantsSizing(count)) yield* this.pause(goesOn ? count : 0, attempt);
      if (!goesOn) return;
    }
  }

  /** Whether to `pause` after so many branches of one step, when more are to come. */
  wantsSizing(count: number): boolean {
    return count === BRANCHES_BEFORE_PROBES || count >= this.mostBranches;
  }

  /** Gives way between two branches, and refuses a step that has, or seems to have, too many. */
  *pause(count: number, attempt: () => unknown): Sliced<void> {
    this.expect(count === BRANCHES_BEFORE_PROBES ? (yield* this.estimateBranches(attempt)) / PROBE_MARGIN : count + 1);
    yield;
  }

  /**
   * Knuth's estimate of a tree's size: follow random branches, and multiply the numbers of answers on the way. The
   * median of several means keeps one deep branch from deciding.
   */
  private *estimateBranches(attempt: () => unknown): Sliced<number> {
    const { branches, work } = this;
    const reached = [...branches.answers];
    const draw = sampler();
    const means = new Float64Array(PROBE_GROUPS);
    for (let probe = 0; probe < PROBE_GROUPS * PROBES_A_GROUP; probe++) {
      let ways = 1;
      branches.reset([], (odds) => {
        const possible = odds.map((chance) => Number(chance > 0));
        ways *= possible.reduce((sum, one) => sum + one);
        return draw(possible);
      });
      attempt();
      means[probe % PROBE_GROUPS] += ways / PROBES_A_GROUP;
      if (work.isDue(1)) yield;
    }
    branches.reset(reached);
    return Math.round(means.sort()[PROBE_GROUPS >> 1]);
  }

  /** Refuses one step that would need too many runs. */
  expect(runs: number): void {
    if (runs <= this.mostBranches) return;
    this.work.refuse(
      `the dice of one step fall in more than ${grouped(this.mostBranches)} ways`,
      'split the step into several that each roll a few dice and keep their progress in the state',
    );
  }

  /** The notes are blank unless they are given. */
  run(state: unknown, actions: readonly unknown[] | undefined, notes?: unknown): void {
    const { play } = this.ruleSet;
    this.runs++;
    this.before = state;
    this.after = this.copier.copy(state);
    this.actions = actions;
    this.asked = NOBODY;
    this.reopen();
    this.ticks = 0;
    for (let column = 0; column < this.counted.length; column++) this.counted[column] = 0;
    this.cutOff = false;
    this.diceCut = 0;
    if (this.scripts !== undefined) {
      this.answered = 0;
      for (let seat = 0; seat < this.players; seat++) this.scriptPositions[seat] = 0;
    }
    try {
      beat();
      play.step(this.after, this.table, notes ?? play.notes?.());
    } catch (thrown) {
      if (thrown !== CUT_OFF) throw thrown;
      this.cutOff = true;
    }
    noteCut(this.ruleSet, 'step', this.diceCut);
    if (this.branches.depth !== this.branches.answers.length) {
      throw new ContractError('One step, run twice with the same dice, rolled differently. `sim check` says why.');
    }
  }

  /** Every answer of the last run, scripted or not. */
  get trail(): number[] {
    return this.scripts === undefined ? [...this.branches.answers] : this.allAnswers.slice(0, this.answered);
  }

  /** What the last run added to the length. */
  get length(): number {
    return this.countsLength ? this.ticks : 1;
  }

  roll<T>(dice: Dice<T>, seat?: number): T {
    const { outcomes } = requireDice(dice).distribution();
    this.diceCut += dice.cut();
    return outcomes[this.scripted(seat) ?? this.answer(dice.odds())];
  }

  pick(weights: readonly number[], seat?: number): number {
    return this.scripted(seat) ?? this.answer(oddsOf(weights));
  }

  ask(seat: number): unknown {
    this.noteDecision(this.alone[seat]);
    return this.actionOf(seat);
  }

  askAll(): unknown[] {
    this.noteDecision(this.everyone);
    if (this.players === 2) return [this.actionOf(0), this.actionOf(1)];
    return this.everyone.map((seat) => this.actionOf(seat));
  }

  count(firstCounter: number, seat: number = WHOLE_GAME, amount = 1): void {
    const column = this.columnOf[firstCounter + seat];
    if (column !== undefined) this.counted[column] += amount;
  }

  private scripted(seat: number | undefined): number | undefined {
    const { scripts, scriptPositions } = this;
    if (scripts === undefined || seat === undefined || scriptPositions[seat] === scripts[seat].length) return undefined;
    const answer = scripts[seat][scriptPositions[seat]++];
    this.allAnswers[this.answered++] = answer;
    return answer;
  }

  private answer(odds: readonly number[]): number {
    const answer = this.branches.choose(odds);
    if (this.scripts !== undefined) this.allAnswers[this.answered++] = answer;
    return answer;
  }

  private noteDecision(seats: readonly number[]): void {
    if (!this.ruleSet.hasDecisions) throw this.ruleSet.illegal(undefined, 0);
    const changed = this.actions === undefined && !sameData(this.before, this.after);
    requireDecisionFirst(this.asked !== NOBODY, this.branches.depth > 0, changed);
    this.asked = seats;
  }

  private actionOf(seat: number): unknown {
    if (this.actions !== undefined) return this.actions[seat];
    this.standIns[seat] = this.ruleSet.actions(this.before, seat)[0];
    return this.standIns[seat];
  }
}
