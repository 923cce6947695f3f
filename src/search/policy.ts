import { hasMemory, seeingState } from '../engine/ask.js';
import { Dice } from '../engine/dice/dice.js';
import { luckFrom } from '../engine/game-table.js';
import type { Choose, Luck, Mind } from '../engine/strategy.js';
import type { Effort } from './effort.js';
import type { SearchTask } from './task.js';

/** The rollouts, at every seat of an imagined game. */
export class Policy {
  readonly remembers: boolean;
  private readonly luck: Luck;
  private readonly choices: Choose<unknown, unknown> | undefined;
  private readonly seesState: boolean;
  /** Dice whose every outcome is legal in any state need no check. */
  private readonly isSure: boolean;
  private minds: Mind<unknown, unknown>[] = [];
  private taken: unknown[] = [];
  private lastList: readonly unknown[] | undefined;

  constructor(
    private readonly task: SearchTask,
    chance: Luck,
    private readonly effort: Effort,
  ) {
    const { rollouts } = task;
    this.luck = luckFrom(chance);
    this.remembers = rollouts !== undefined && hasMemory(rollouts);
    this.seesState = rollouts instanceof Dice || (rollouts !== undefined && seeingState.has(rollouts));
    const outcomes = rollouts instanceof Dice && rollouts.rollsWhole() ? rollouts.distribution().outcomes : undefined;
    this.isSure = outcomes?.every((action) => task.ruleSet.isAlwaysLegal(action)) ?? false;
    if (rollouts instanceof Dice) this.choices = () => chance.roll(rollouts);
    else if (typeof rollouts === 'function') this.choices = rollouts;
    else if (this.remembers) this.choices = (view, seat, luck) => this.minds[seat].choose(view, seat, luck);
  }

  /** A strategy with memory starts with none, wherever the imagined game starts. */
  wake(): void {
    const { rollouts, ruleSet } = this.task;
    if (rollouts === undefined || !hasMemory(rollouts)) return;
    this.minds = Array.from({ length: ruleSet.play.players }, () => rollouts.eachGame());
    this.taken = this.minds.map(() => undefined);
  }

  note(seat: number, action: unknown): void {
    this.taken[seat] = action;
  }

  observe(state: unknown): void {
    const actions = this.taken;
    this.taken = actions.map(() => undefined);
    for (const [seat, mind] of this.minds.entries()) mind.observe?.(actions, this.task.ruleSet.view(state, seat), seat);
  }

  /** Only where there are rollouts. */
  choose(state: unknown, seat: number): unknown {
    const { ruleSet } = this.task;
    if (this.isSure) return this.choices?.(state, seat, this.luck);
    const action = this.choices?.(this.seesState ? state : ruleSet.view(state, seat), seat, this.luck);
    if (!ruleSet.isLegal(action, state, seat)) throw ruleSet.illegal(action, seat, 'that finishes the games of search');
    return action;
  }

  legal(state: unknown, seat: number): readonly unknown[] {
    const actions = this.task.ruleSet.actions(state, seat);
    if (actions !== this.lastList) {
      this.lastList = actions;
      this.effort.listed += actions.length;
      if (typeof actions[0] === 'object') this.effort.listedObjects += actions.length;
    }
    return actions;
  }
}
