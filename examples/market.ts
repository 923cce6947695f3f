// Market, for two. Each round, each player is dealt three cards and keeps one. After the last round the cards pay out,
// some by a roll of the die, and the most coins win. One card is too strong: `--actions` and `--ban` find it.
import { defineGame, definePlay, die, integer } from 'dicesim';

const CARDS = ['farm', 'mine', 'ship', 'guild', 'thief'] as const;
type Card = (typeof CARDS)[number];

const d6 = die(6);

export default defineGame({
  name: 'market',
  title: 'Market',
  about: 'Keep one of three cards each round, and end with the most coins.',
  unit: 'round',
  actionName: 'card',
  rules: {
    rounds: integer(5, { min: 1, max: 10, about: 'Cards that each player keeps' }),
    loot: integer(3, { min: 0, about: 'Coins that a thief takes from the other player' }),
  },

  setup({ rounds, loot }) {
    return definePlay({
      players: 2,
      countsLength: true,
      start: () => ({
        seat: 0,
        deck: CARDS.flatMap((card) => new Array<Card>(12).fill(card)),
        hand: [] as Card[],
        kept: [[], []] as Card[][],
      }),
      actions: ({ hand }) => [...new Set(hand)],
      step(state, table) {
        const { seat, deck, kept } = state;
        // A decision comes first in its step, so dealing is a step of its own.
        if (state.hand.length === 0) {
          state.hand = [1, 2, 3].map(() => table.deal(deck, seat));
          return;
        }
        kept[seat].push(table.ask(seat));
        state.hand = [];
        state.seat = 1 - seat;
        if (seat === 1) table.tick();
        if (kept[1].length < rounds) return;

        const coins = [0, 0];
        for (const [owner, cards] of kept.entries()) {
          for (const card of cards) {
            if (card === 'farm') coins[owner] += 3;
            if (card === 'mine') coins[owner] += table.roll(d6, owner);
            if (card === 'ship') coins[owner] += table.roll(d6, owner) > 4 ? 10 : 0;
            if (card === 'guild') coins[owner] += new Set(cards).size;
            if (card === 'thief') {
              coins[owner] += loot;
              coins[1 - owner] -= loot;
            }
          }
        }
        table.finish(coins);
      },
    });
  },
});
