/**
 * Many games end by one move, such as calling a bluff or banking the last points. Random rollouts would make it whether
 * it wins or loses, and the search would learn to count on that. So they first try it, and make it only to win.
 */
import { BaseTable } from '../engine/base-table.js';
import type { Dice } from '../engine/dice/dice.js';
import { DRAWN, UNDER_WAY } from '../engine/ending.js';
import { copyData, sameData } from '../engine/plain-data.js';
import type { RuleSet } from '../engine/ruleset.js';
import type { Effort } from './effort.js';
import { Words } from './words.js';

export class Showdown extends BaseTable {
  /** The move that has ended most playouts, if one has ended clearly more than all the others. */
  move: { action: unknown } | undefined;
  private leader: unknown;
  private lead = 0;
  private readonly words = new Words();
  private tookChance = false;
  private tried: unknown;
  private state: unknown;

  constructor(
    ruleSet: RuleSet,
    private readonly effort: Effort,
  ) {
    super(ruleSet);
  }

  forget(): void {
    this.move = undefined;
    this.lead = 0;
  }

  /** Hears of a playout's last move, or of undefined if that was chance. This is Boyer and Moore's count of a majority. */
  hear(action: unknown): void {
    if (this.lead === 0) this.leader = action;
    this.lead += sameData(action, this.leader) ? 1 : -1;
  }

  /** Called between two lucks, so that all candidates meet the same rollouts. */
  review(): void {
    this.move = this.lead > 3 && this.leader !== undefined ? { action: this.leader } : undefined;
  }

  /** 1 if the move wins for the seat, -1 if it loses, and 0 if it settles nothing or that takes chance. */
  verdict(state: unknown, seat: number, move: unknown): number {
    const { step, notes } = this.ruleSet.play;
    this.reopen();
    this.tried = move;
    this.state = copyData(state);
    this.effort.steps++;
    this.tookChance = false;
    step(this.state, this.table, notes?.());
    if (this.tookChance || this.result === UNDER_WAY) return 0;
    return (this.result & (1 << seat)) === 0 ? -1 : Number((this.result & DRAWN) === 0);
  }

  roll<T>(dice: Dice<T>): T {
    this.tookChance = true;
    return this.words.roll(dice);
  }

  pick(weights: readonly number[]): number {
    this.tookChance = true;
    return this.words.pick(weights);
  }

  ask(seat: number): unknown {
    return this.ruleSet.ownAction(this.tried, this.state, seat);
  }

  askAll(): unknown[] {
    return [this.ask(0)];
  }

  count(): void {}
}
