import { copiesOf } from './cards.js';
import type { Dice } from './dice/dice.js';
import {
  badScores,
  checkedSeats,
  DRAWN,
  type Ending,
  endedTwice,
  endingOf,
  requireSeat,
  UNDER_WAY,
  untimelyTick,
} from './ending.js';
import type { Table } from './game.js';
import { type Dealer, tableFor } from './game-table.js';
import { lowestWins } from './objective.js';
import type { RuleSet } from './ruleset.js';

/** What every table does alike: it keeps the length and the ending, and no game ends by allocating. */
export abstract class BaseTable implements Dealer {
  /** What the game is handed, in place of this object. */
  readonly table: Table<unknown>;
  readonly players: number;
  /** As `endingOf` reads it. */
  result = UNDER_WAY;
  /** Whether the game has ended with `scores`, which go by seat. */
  scored = false;
  /** Whether a game at this table has ever ended by `finish`. */
  hasFinishedOnScores = false;
  readonly scores: Float64Array;
  ticks = 0;
  /** Hears every `table.track`, for whoever follows the course of the game. */
  onTrack: Dealer['onTrack'] = undefined;
  readonly countsLength: boolean;
  private readonly lowestWins: boolean;
  say?(text: string): void;

  constructor(readonly ruleSet: RuleSet) {
    this.players = ruleSet.play.players;
    this.scores = new Float64Array(this.players);
    this.countsLength = ruleSet.play.countsLength === true;
    this.lowestWins = lowestWins(ruleSet.game.objective);
    this.table = tableFor(this, ruleSet);
  }

  abstract roll<T>(dice: Dice<T>, seat?: number): T;
  abstract pick(weights: readonly number[], seat?: number): number;
  abstract ask(seat: number): unknown;
  abstract askAll(): unknown[];
  abstract count(firstCounter: number, seat?: number, amount?: number): void;

  /** Equal cards are one choice, which keeps the solver's branches few. */
  chooseCard(cards: readonly unknown[], from: number, seat: number | undefined): number {
    return from + this.pick(copiesOf(cards, from), seat);
  }

  name(seat: number): string {
    return `Player ${seat + 1}`;
  }

  tick(): void {
    if (!this.countsLength) untimelyTick();
    this.ticks++;
  }

  win(seats: number | readonly number[], scores?: readonly number[]): void {
    const { players } = this;
    this.end(typeof seats === 'number' ? 1 << requireSeat(seats, players) : checkedSeats(seats, players), scores);
  }

  draw(seats?: readonly number[], scores?: readonly number[]): void {
    const named = seats === undefined || seats === null ? (1 << this.players) - 1 : checkedSeats(seats, this.players);
    // Code that draws among the top scorers names one seat when there is no tie, and that is a win.
    this.end((named & (named - 1)) === 0 && this.players > 1 ? named : named | DRAWN, scores);
  }

  lose(scores?: readonly number[]): void {
    this.end(0, scores);
  }

  finish(scores: readonly number[]): void {
    this.end(0, scores ?? badScores(scores));
    let [best, seats] = [scores[0], 1];
    for (let seat = 1; seat < scores.length; seat++) {
      const score = scores[seat];
      if (score === best) seats |= (1 << seat) | DRAWN;
      else if (score < best === this.lowestWins) {
        best = score;
        seats = 1 << seat;
      }
    }
    this.result = seats;
    this.hasFinishedOnScores = true;
  }

  /** Takes back the ending, for the next game or the next try at a step. */
  reopen(): void {
    this.result = UNDER_WAY;
    this.scored = false;
  }

  ending(): Ending | undefined {
    return this.result === UNDER_WAY ? undefined : endingOf(this.result, this.scored ? this.scores : undefined);
  }

  private end(result: number, scores: readonly number[] | undefined): void {
    if (this.result !== UNDER_WAY) endedTwice();
    this.result = result;
    if (scores === undefined) return;
    if (!Array.isArray(scores) || scores.length !== this.players) badScores(scores);
    for (let seat = 0; seat < scores.length; seat++) {
      if (!Number.isFinite(scores[seat])) badScores(scores);
      this.scores[seat] = scores[seat];
    }
    this.scored = true;
  }
}
