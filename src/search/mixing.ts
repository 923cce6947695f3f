/**
 * A decision that all seats take at once. Long lists of moves are first sifted: each seat keeps trying those that do
 * best against what the others try. Then each seat in turn plays all that it has kept against one draw from the others'
 * mixes, on the same luck, and leans towards what it regrets not having played. The average of those mixes tends to an
 * equilibrium, which cannot be read as a single best move could be.
 */
import { Aftermath } from './aftermath.js';
import type { Effort } from './effort.js';
import type { Card, Hand } from './hand.js';
import type { Trials } from './trials.js';
import type { Words } from './words.js';

/** The part of the budget that sifting takes, where it is needed. */
const SIFTING = 0.75;
/** A seat keeps at least FEWEST moves, and more as the root of the budget grows. */
const FEWEST = 5;
const KEPT_BY_ROOT = 0.03;

const costOf = (table: readonly Hand[]): number =>
  table.reduce((sum, { cards }) => sum + (cards.length > 1 ? cards.length : 0), 0);

/** `tables` go by world, and then by seat. It leaves the weights in the hands, and returns its rounds of regret. */
export function mix(trials: Trials, tables: readonly (readonly Hand[])[], words: Words, effort: Effort): number {
  const aftermath = new Aftermath(trials, effort);
  const hands = new Set(tables.flat());
  const kept = FEWEST + Math.floor(KEPT_BY_ROOT * Math.sqrt(trials.left));
  let luck = 0;

  if ([...hands].some(({ cards }) => cards.length > kept && 4 * cards.length * cards.length > trials.left)) {
    const cards: Card[] = [];
    const opening: unknown[] = [];
    for (const floor = (1 - SIFTING) * trials.left; trials.left > floor; luck++) {
      const table = tables[luck % tables.length];
      for (let seat = 0; seat < table.length; seat++) {
        cards[seat] = table[seat].nextToSift(kept, words);
        opening[seat] = cards[seat].action;
      }
      aftermath.play(opening, luck, Infinity);
      for (let seat = 0; seat < table.length; seat++) table[seat].sifted(cards[seat], aftermath.worths[seat]);
    }
    for (const hand of hands) hand.keep(kept);
  }

  for (let round = 1; ; round++, luck++) {
    const table = tables[luck % tables.length];
    let reserved = costOf(table);
    if (reserved === 0 || reserved > trials.left) return round - 1;
    for (const [seat, hand] of table.entries()) {
      if (hand.cards.length === 1) continue;
      const opening = table.map((each) => each.cards[words.pick(each.mix())].action);
      const worths = hand.cards.map(({ action }) => {
        opening[seat] = action;
        aftermath.play(opening, luck, --reserved);
        return aftermath.worths[seat];
      });
      hand.regret(worths, round);
    }
  }
}
