import { BaseTable } from '../engine/base-table.js';
import type { Dice } from '../engine/dice/dice.js';
import { UNDER_WAY } from '../engine/ending.js';
import { COUNTERS_PER_METRIC, WHOLE_GAME } from '../engine/metrics.js';
import { metricIn } from '../engine/objective.js';
import { beat } from '../engine/pulse.js';
import { Copier } from '../solve/explore/moulds.js';
import { Attempt } from './attempt.js';
import type { Effort } from './effort.js';
import { Movers } from './movers.js';
import { type Sequel, Sequels } from './sequels.js';
import type { SearchTask } from './task.js';
import { TurnLuck } from './turn-luck.js';
import type { Words } from './words.js';
import { isForWinning, type Outcome, worthFor } from './worth.js';

/** A playout is cut off after `most` steps or, once some have ended, after so many times the longest of those. */
export const HORIZON = { least: 1000, most: 10_000, times: 4 };

/**
 * A quick win is worth a little more than a slow one, and a late loss than an early one. Few games change their winner
 * over one move, but many their length, so this finds the better move sooner. It fades as the budget grows.
 */
const HASTE = { weight: 0.2, budget: 200, turns: 20 };

/** The table of a game that is played on in the mind, from a decision to the end. */
export class Playout extends BaseTable implements Outcome {
  readonly counters: Float64Array;
  readonly movers: Movers;
  /** The opening led, by chance, to another decision in the same turn. */
  decidedAgain = false;
  /** Hears of the state after the opening, unless that ended the game. */
  afterOpening: ((state: unknown) => void) | undefined;

  private readonly copier = new Copier();
  private readonly attempt = new Attempt(this.copier);
  /** Only in playing to win, where the result is all that is read of an ending. */
  private readonly sequels: Sequels | undefined;
  private readonly luck: TurnLuck;
  private readonly worth: (outcome: Outcome, seat: number) => number;
  private readonly haste: number;

  private readonly countsMetric: boolean;
  private state: unknown;
  private sequel: Sequel | undefined;
  private opening: readonly unknown[] = [];
  private lastMove: unknown;
  private searcher = 0;
  private seed = 0;
  private lastLuck = -1;
  private steps = 0;
  private draws = 0;
  private longest = 0;
  private typicalTurns = 0;

  constructor(
    task: SearchTask,
    private readonly effort: Effort,
  ) {
    super(task.ruleSet);
    const { ruleSet, objective, budget } = task;
    this.countsMetric = metricIn(objective.measure) !== undefined;
    this.counters = new Float64Array(ruleSet.metrics.length * COUNTERS_PER_METRIC);
    this.luck = new TurnLuck(this.players);
    this.movers = new Movers(task, this.luck, this.attempt, effort);
    this.sequels = isForWinning(objective) ? new Sequels() : undefined;
    this.worth = worthFor(objective, ruleSet);
    this.haste = isForWinning(objective) ? HASTE.weight * Math.min(1, Math.sqrt(HASTE.budget / budget)) : 0;
  }

  get length(): number {
    return this.countsLength ? this.ticks : this.steps;
  }

  /** Forgets all that earlier decisions taught. */
  begin(searcher: number, seed: number): void {
    this.searcher = searcher;
    this.seed = seed;
    this.lastLuck = -1;
    this.longest = this.typicalTurns = 0;
    this.afterOpening = undefined;
    this.sequels?.clear();
    this.luck.choices.restart(seed);
    this.movers.beginDecision(searcher);
  }

  /** Plays on from `start`, where the seats that are asked take their `opening`, if they have one. Equal `luck` gives equal dice. */
  play(start: unknown, opening: readonly unknown[], luck: number, mayStray: boolean): void {
    const { effort, searcher } = this;
    this.reset(opening, luck, mayStray);
    this.sequel = this.sequels?.find(opening[searcher], start);
    const known = this.sequel?.result ?? UNDER_WAY;
    if (known === UNDER_WAY) this.run(start);
    else {
      this.luck.toChoose(searcher, this.steps++);
      this.lastMove = opening[searcher];
      this.result = known;
    }

    effort.playouts++;
    effort.steps += this.steps;
    effort.draws += this.draws;
    if (this.result === UNDER_WAY) effort.unfinished++;
    else if (this.steps > this.longest) this.longest = this.steps;
    this.typicalTurns ||= this.luck.turnsBegun;
    this.movers.learn(this, this.lastMove);
  }

  /** The objective, turned so that more is better. */
  measureOf(seat: number): number {
    return this.worth(this, seat);
  }

  /** What the search goes by. */
  worthTo(seat: number): number {
    const worth = this.worth(this, seat);
    const turns = this.luck.turnsBegun;
    const typical = this.typicalTurns;
    return worth - ((worth - 0.5) * this.haste * (turns - typical)) / (turns + typical + HASTE.turns);
  }

  roll<T>(dice: Dice<T>, seat?: number): T {
    return this.chanceOf(seat).roll(dice);
  }

  pick(weights: readonly number[], seat?: number): number {
    const index = this.chanceOf(seat).pick(weights);
    this.effort.listed += weights.length;
    return index;
  }

  override chooseCard(cards: readonly unknown[], from: number, seat: number | undefined): number {
    return from + this.chanceOf(seat).below(cards.length - from);
  }

  ask(seat: number): unknown {
    const { steps, luck, movers } = this;
    luck.toChoose(seat, steps);
    if (steps === 1) this.decidedAgain = this.draws > 0 && luck.turnsBegun === 1;
    this.lastMove = steps === 0 ? this.openingOf(seat) : movers.choose(this.state, seat, steps, this.sequel);
    if (movers.policy.remembers) movers.policy.note(seat, this.lastMove);
    return this.lastMove;
  }

  askAll(): unknown[] {
    if (this.players === 1) return [this.ask(0)];
    const { steps, luck, movers } = this;
    const actions = [];
    for (let seat = 0; seat < this.players; seat++) {
      luck.toChoose(seat, steps);
      const given = steps === 0 ? this.openingOf(seat) : undefined;
      actions.push(given === undefined ? movers.chooseBlind(this.state, seat) : given);
      if (movers.policy.remembers) movers.policy.note(seat, actions[seat]);
    }
    this.lastMove = undefined;
    return actions;
  }

  count(firstCounter: number, seat: number = WHOLE_GAME, amount = 1): void {
    if (this.countsMetric) this.counters[firstCounter + seat] += amount;
  }

  override tick(): void {
    const { attempt } = this;
    if (attempt.stage === 'trying') attempt.skippedLuck = true;
    // A tick before the decision has been counted, and one after an attempt will be.
    if (attempt.stage !== 'none') return;
    super.tick();
    this.luck.tick();
  }

  private reset(opening: readonly unknown[], luck: number, mayStray: boolean): void {
    this.opening = opening;
    this.steps = this.ticks = this.draws = 0;
    this.decidedAgain = false;
    this.attempt.stage = 'none';
    this.luck.restart(this.seed, luck, this.searcher);
    this.movers.beginPlayout(luck !== this.lastLuck, mayStray);
    this.lastLuck = luck;
    if (this.countsMetric) this.counters.fill(0);
    this.reopen();
  }

  private run(start: unknown): void {
    const { step, notes: newNotes } = this.ruleSet.play;
    const { table, effort, attempt, longest } = this;
    const { policy } = this.movers;
    const notes = newNotes?.();
    const most =
      longest === 0 ? HORIZON.most : Math.min(Math.max(HORIZON.least, HORIZON.times * longest), HORIZON.most);
    this.state = this.copier.copy(start);
    do {
      beat();
      step(this.state, table, notes);
      if (attempt.stage === 'trying') this.movers.settle(this.result, this.steps, this.sequel);
      if (attempt.stage === 'retaking') {
        this.state = attempt.before;
        effort.steps++;
        this.reopen();
        step(this.state, table, notes);
      }
      if (policy.remembers) policy.observe(this.state);
      if (++this.steps === 1) this.opened(start);
      else this.sequel = undefined;
    } while (this.steps < most && this.result === UNDER_WAY);
  }

  private opened(start: unknown): void {
    if (this.result === UNDER_WAY) this.afterOpening?.(this.state);
    // There is no last move after chance, or where all moved at once.
    if (this.lastMove === undefined || this.sequels === undefined) return;
    this.sequel ??= this.sequels.add(this.opening[this.searcher], start);
    // A tick begins a turn, which only the step itself would count.
    if (this.ticks === 0) this.sequel.result = this.result;
  }

  private openingOf(seat: number): unknown {
    return this.ruleSet.ownAction(this.opening[seat], this.state, seat);
  }

  private chanceOf(seat: number | undefined): Words {
    if (this.attempt.stage === 'trying') return this.attempt.chance();
    this.draws++;
    this.lastMove = undefined;
    return this.luck.toRoll(seat, this.steps);
  }
}
