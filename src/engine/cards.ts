import { ContractError } from './errors.js';
import { sameData } from './plain-data.js';
import { quoted } from './words.js';

export type CardCall = 'deal' | 'shuffle';

/** Chooses the place of a card among `cards[from]` and those after it. */
export type ChooseCard = (cards: readonly unknown[], from: number, seat: number | undefined, call: CardCall) => number;

function requireCards(call: CardCall, cards: unknown): void {
  if (!Array.isArray(cards)) throw new ContractError(`table.${call}() takes a list of cards; got ${quoted(cards)}.`);
}

/** Asked only once a change has failed, since asking at every deal is slow. The outcomes of dice are frozen. */
function whyUnchanged(call: CardCall, cards: unknown, error: unknown): unknown {
  if (!Object.isFrozen(cards)) return error;
  return new ContractError(`table.${call}() changes its list, and this one cannot be changed. Give it a copy.`);
}

/** The other cards keep their order, so that a deck is the same state in whatever order its cards were dealt. */
export function dealFrom<T>(cards: T[], seat: number | undefined, choose: ChooseCard): T {
  requireCards('deal', cards);
  if (cards.length === 0) throw new ContractError('table.deal() has no card left to deal. Refill the list first.');
  const place = choose(cards, 0, seat, 'deal');
  const card = cards[place];
  try {
    for (let at = place + 1; at < cards.length; at++) cards[at - 1] = cards[at];
    cards.pop();
  } catch (error) {
    throw whyUnchanged('deal', cards, error);
  }
  return card;
}

/** The same as dealing every card in turn. */
export function shuffled<T>(cards: T[], seat: number | undefined, choose: ChooseCard): T[] {
  requireCards('shuffle', cards);
  for (let from = 0; from < cards.length - 1; from++) {
    const place = choose(cards, from, seat, 'shuffle');
    const card = cards[place];
    try {
      for (let at = place; at > from; at--) cards[at] = cards[at - 1];
      cards[from] = card;
    } catch (error) {
      throw whyUnchanged('shuffle', cards, error);
    }
  }
  return cards;
}

/** By place from `from` on: how many cards equal the one there, at the first of them, and 0 at the others. */
export function copiesOf(cards: readonly unknown[], from: number): number[] {
  const copies: number[] = [];
  for (let at = from; at < cards.length; at++) {
    const first = copies.findIndex((count, index) => count > 0 && sameData(cards[from + index], cards[at]));
    if (first >= 0) copies[first]++;
    copies.push(first >= 0 ? 0 : 1);
  }
  return copies;
}
