/**
 * Of equal cards, the solver always deals the first. Where other cards lie between them, that leaves the list in
 * another order than a real deal may, which is sound only if nothing goes by that order.
 */
import type { CardCall } from '../../engine/cards.js';
import { Match } from '../../engine/match.js';
import { keyOf, sameData } from '../../engine/plain-data.js';
import { Streams } from '../../engine/random/streams.js';
import { RuleSet } from '../../engine/ruleset.js';
import type { Cell, Plan, StrategySpec } from '../../experiment/experiment.js';
import { playerFor } from '../../experiment/players.js';
import type { Sources } from '../../experiment/sources.js';
import { playGame } from '../../sim/spot-check.js';
import { noted } from './remembering.js';

const GAMES = 200;
const GAMES_WITHOUT_CARDS = 10;
const MOST_STEPS = 4000;

const firstLike = (card: unknown, cards: readonly unknown[], from: number): number =>
  cards.findIndex((each, at) => at >= from && sameData(each, card));

class Real extends Match {
  readonly cards: unknown[] = [];
  readonly actions: unknown[] = [];
  leftAnotherOrder = false;

  override chooseCard(cards: readonly unknown[], from: number, seat: number | undefined, call?: CardCall): number {
    const place = super.chooseCard(cards, from, seat);
    const between = cards.slice(firstLike(cards[place], cards, from), place);
    this.leftAnotherOrder ||= call === 'deal' && between.some((card) => !sameData(card, cards[place]));
    noted(this.cards, cards[place]);
    return place;
  }

  override ask(seat: number): unknown {
    return noted(this.actions, super.ask(seat));
  }
}

/** Plays a real game again with the same cards, taken as the solver takes them. */
class AsSolved extends Match {
  cards: unknown[] = [];
  actions: unknown[] = [];
  /** By seat. Random play goes by places in the list of actions, so its moves are copied instead. */
  copies: readonly boolean[] = [];

  override chooseCard(cards: readonly unknown[], from: number, seat: number | undefined): number {
    const place = super.chooseCard(cards, from, seat);
    const first = firstLike(this.cards.shift(), cards, from);
    return first < 0 ? place : first;
  }

  override ask(seat: number): unknown {
    const [own, real] = [super.ask(seat), this.actions.shift()];
    return this.copies[seat] && this.ruleSet.isLegal(real, this.state, seat) ? real : own;
  }
}

function outcomeOf(match: Match, game: number): string {
  playGame(match, game, MOST_STEPS);
  return keyOf([match.ending(), match.length, [...match.counters]]);
}

/** Inside the guard: whether some game goes differently when its cards are dealt as the solver deals them. */
export function goesByCardOrder(plan: Plan, cell: Cell, lineup: readonly StrategySpec[], sources: Sources): boolean {
  const ruleSet = new RuleSet(sources.game(plan.game), cell.rules);
  const players = lineup.map((spec) => playerFor(spec, ruleSet, sources, plan.prepared));
  const streams = new Streams('card order');
  let [steps, cards] = [0, 0];
  for (let game = 1; game <= (cards > 0 ? GAMES : GAMES_WITHOUT_CARDS) && steps < MOST_STEPS; game++) {
    const real = new Real(ruleSet, players, streams);
    const outcome = outcomeOf(real, game);
    steps += real.steps;
    cards += real.cards.length;
    if (!real.leftAnotherOrder) continue;
    const again = new AsSolved(ruleSet, players, streams);
    again.cards = real.cards;
    again.actions = real.actions;
    again.copies = lineup.map(({ name }) => name === 'random');
    if (outcomeOf(again, game) !== outcome) return true;
  }
  return false;
}
