// Higher or Lower, for one. A card lies face up, and you call whether the next one is higher or lower. A wrong call
// loses, an equal card counts as neither, and enough right calls win. Cards that were turned up stay out of the deck.
import { defineGame, definePlay, integer } from 'dicesim';

export default defineGame({
  name: 'higher-lower',
  title: 'Higher or Lower',
  about: 'Call the next card from a small deck, several times running.',
  unit: 'card',
  rules: {
    ranks: integer(6, { min: 2, max: 13, about: 'The highest card' }),
    suits: integer(2, { min: 1, max: 4, about: 'Cards of each rank' }),
    calls: integer(5, { min: 1, about: 'Right calls that win' }),
  },
  check({ ranks, suits, calls }, { refuse }) {
    if (calls >= ranks * suits) refuse(`A deck of ${ranks * suits} cards is too small for ${calls} calls.`);
  },

  setup: ({ ranks, suits, calls }) =>
    definePlay({
      players: 1,
      // Suits make no difference, so a card is only its rank. The deck is never shuffled: each deal is random.
      start: () => ({
        deck: Array.from({ length: ranks * suits }, (_, at) => 1 + Math.floor(at / suits)),
        showing: 0,
        right: 0,
      }),
      actions: ['higher', 'lower'],
      status: ({ deck, showing, right }) =>
        showing === 0
          ? 'No card is up yet.'
          : `Showing ${showing}, with ${right} of ${calls} right. Left: ${deck.join(' ')}.`,
      step(state, table) {
        const call = state.showing === 0 ? undefined : table.ask(0);
        const before = state.showing;
        state.showing = table.deal(state.deck);
        if (call === undefined) return;
        if (call === 'higher' ? state.showing < before : state.showing > before) return table.lose();
        if (state.showing !== before) state.right++;
        if (state.right === calls) table.win(0);
        else if (state.deck.length === 0) table.lose();
      },
    }),

  strategies: {
    middle: {
      about: 'Calls higher on the lower half of the ranks, whatever has gone',
      setup:
        ({ ranks }) =>
        ({ showing }) =>
          showing <= ranks / 2 ? 'higher' : 'lower',
    },
    counter: {
      about: 'Calls the side that has more cards left',
      setup:
        () =>
        ({ deck, showing }) =>
          deck.filter((card) => card > showing).length >= deck.filter((card) => card < showing).length
            ? 'higher'
            : 'lower',
    },
  },
});
