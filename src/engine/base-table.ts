import type { Dice } from './dice/dice.js';
import { checkedScores, checkedSeats, type Ending, endedTwice, requireSeat, untimelyTick } from './ending.js';
import type { Table } from './game.js';
import { type Dealer, tableFor } from './game-table.js';
import type { RuleSet } from './ruleset.js';

export const UNDER_WAY = -1;
/** A draw or a team's win, told in full by `shared`. */
export const SHARED = -2;
// V8 reloads and checks an import or export at every use, but not a module's own constant.
const checkSeat = requireSeat;
const NOT_ENDED = UNDER_WAY;

/** What every table does alike: it keeps the length and the ending. */
export abstract class BaseTable implements Dealer {
  /** What the game is handed, in place of this object. */
  readonly table: Table<unknown>;
  readonly players: number;
  /** The lone winner's seat, `players` if all lost, or one of the two codes. Most games end without allocating. */
  result = UNDER_WAY;
  shared: Ending | undefined = undefined;
  scores: readonly number[] | undefined = undefined;
  ticks = 0;
  readonly countsLength: boolean;
  say?(text: string): void;

  constructor(readonly ruleSet: RuleSet) {
    this.players = ruleSet.play.players;
    this.countsLength = ruleSet.play.countsLength === true;
    this.table = tableFor(this, ruleSet);
  }

  abstract roll<T>(dice: Dice<T>, seat?: number): T;
  abstract pick(weights: readonly number[], seat?: number): number;
  abstract ask(seat: number): unknown;
  abstract askAll(): unknown[];
  abstract count(firstCounter: number, seat?: number, amount?: number): void;

  name(seat: number): string {
    return `Player ${seat + 1}`;
  }

  tick(): void {
    if (!this.countsLength) untimelyTick();
    this.ticks++;
  }

  win(seats: number | readonly number[], scores?: readonly number[]): void {
    if (typeof seats === 'number') this.end(checkSeat(seats, this.players), scores);
    else this.endShared(false, seats, scores);
  }

  draw(seats?: readonly number[], scores?: readonly number[]): void {
    this.endShared(true, seats ?? Array.from({ length: this.players }, (_, seat) => seat), scores);
  }

  lose(scores?: readonly number[]): void {
    this.end(this.players, scores);
  }

  ending(): Ending | undefined {
    if (this.result === UNDER_WAY) return undefined;
    const seats = this.result === this.players ? [] : [this.result];
    const ending = this.result === SHARED && this.shared !== undefined ? this.shared : { drawn: false, seats };
    return this.scores === undefined ? ending : { ...ending, scores: this.scores };
  }

  private end(result: number, scores: readonly number[] | undefined): void {
    if (this.result !== NOT_ENDED) endedTwice();
    this.result = result;
    this.scores = scores === undefined ? undefined : checkedScores(scores, this.players);
  }

  private endShared(drawn: boolean, given: number | readonly number[], scores: readonly number[] | undefined): void {
    const seats = checkedSeats(given, this.players);
    // Code that draws among the top scorers names one seat when there is no tie, and that is a win.
    const alone = seats.length === 1 && (!drawn || this.players > 1);
    this.end(alone ? seats[0] : SHARED, scores);
    this.shared = { drawn, seats };
  }
}
