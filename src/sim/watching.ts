/** The match and the cell player of a run that asks for figures on the actions. No other run pays for them. */

import { endingOf, shareOf, UNDER_WAY } from '../engine/ending.js';
import { Match } from '../engine/match.js';
import { lowestWins, SHARE } from '../engine/objective.js';
import type { RuleSet } from '../engine/ruleset.js';
import { allowedAmong } from '../engine/ruleset.js';
import { ActionCounter } from './counting/actions.js';
import { isSummed, readerOf, type Summed } from './counting/objective.js';
import type { Ledger } from './ledger.js';
import { PlainPlayer } from './plain-player.js';
import { RESULT, type Sheet } from './sheet.js';
import { byName, MOST_ACTIONS } from './tally/parts/actions.js';
import type { PlayedChunk } from './task.js';

/** The printed actions that a seat may choose from. */
function offersOf(ruleSet: RuleSet, ban: readonly string[]): (state: unknown, seat: number) => readonly string[] {
  const offers = (state: unknown, seat: number) => {
    const names = ruleSet.actions(state, seat).map((action) => ruleSet.print(action));
    return ban.length === 0 ? names : allowedAmong(names, (name) => ban.includes(name));
  };
  if (ruleSet.play.isLegal === undefined && typeof ruleSet.play.actions === 'function') return offers;
  let steady: readonly string[] | undefined;
  return (state, seat) => {
    // One more than are kept, so that the counter knows when some were left out.
    steady ??= [...new Set(offers(state, seat))].sort(byName).slice(0, MOST_ACTIONS + 1);
    return steady;
  };
}

/** Tells a counter what player 1 is offered and takes. It draws no luck, so the games stay the same. */
export class WatchedMatch extends Match {
  /** None while games are played only to be checked. */
  counter: ActionCounter | undefined;
  private readonly offers: ReturnType<typeof offersOf>;

  /** What player 1 has in its `ban` is not on offer. */
  constructor(ban: readonly string[] | undefined, ...parts: ConstructorParameters<typeof Match>) {
    super(...parts);
    this.offers = offersOf(this.ruleSet, ban ?? []);
  }

  override reset(game: number, rotation: number): void {
    super.reset(game, rotation);
    this.counter?.beginGame();
  }

  override ask(seat: number): unknown {
    const action = super.ask(seat);
    if (seat === this.seatings.seatOf(0, this.rotation))
      this.counter?.note(this.offers(this.state, seat), this.ruleSet.print(action));
    return action;
  }
}

/** As in the win rate and the share of a cell, an unfinished game counts as 0. */
function outcomeReader(sheet: Sheet, { measure }: Summed, rotation: number): (row: number) => number {
  const seat = sheet.seatOf(0, rotation);
  return (row) => {
    const result = sheet.numbers[row * sheet.width + RESULT];
    const share = result === UNDER_WAY ? 0 : shareOf(endingOf(result), seat);
    return measure === 'win' ? Math.floor(share) : share;
  };
}

export class WatchingPlayer extends PlainPlayer {
  private readonly watched: WatchedMatch;
  private readonly counter: ActionCounter;

  /** The match must be a watched one, and its ledger's measure the objective, summed or not. */
  constructor(match: Match, maxSteps: number, ledger: Ledger) {
    super(match, maxSteps, ledger);
    const { measure = SHARE.measure } = ledger;
    const { sheet } = this;
    const summed = { measure, lowestWins: lowestWins(match.ruleSet.game.objective) };
    const readers = Array.from({ length: sheet.rotations }, (_, rotation) =>
      (isSummed(measure) ? readerOf : outcomeReader)(sheet, summed, rotation),
    );
    this.watched = match as WatchedMatch;
    this.counter = new ActionCounter((row) => readers[sheet.rotationAt(row)](row));
  }

  override fill(games: number, until: number): number {
    this.watched.counter = this.counter;
    const filled = super.fill(games, until);
    this.watched.counter = undefined;
    this.counter.countGames();
    return filled;
  }

  override play(...range: Parameters<PlainPlayer['play']>): PlayedChunk {
    const played = super.play(...range);
    played.tally.actionSums = this.counter.finish();
    return played;
  }
}
