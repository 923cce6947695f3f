// Twelve, for three or more. In turn, each player draws hidden cards from one deck until they stand or pass the limit.
// The best hand within the limit wins, equal hands share a draw, and if everybody busts, all lose.
import { defineGame, definePlay, integer } from 'dicesim';

export default defineGame({
  name: 'twelve',
  title: 'Twelve',
  about: 'Draw hidden cards to get as near the limit as you dare.',
  unit: 'move',
  rules: {
    players: integer(3, { min: 2, max: 6, about: 'Number of players' }),
    limit: integer(12, { min: 1, max: 20, about: 'The highest hand that does not bust' }),
  },
  metrics: { busts: { about: 'Hands over the limit', perPlayer: true } },

  setup({ players, limit }, { busts }) {
    const seats = Array.from({ length: players }, (_, seat) => seat);
    return definePlay({
      players,
      // The deck is how many cards are left of each value from 1 to 6.
      start: () => ({ seat: 0, deck: new Array<number>(6).fill(players * 2), hands: seats.map(() => 0) }),
      actions: ['draw', 'stand'],
      // A player sees their own hand, and who has bust.
      view: ({ hands }, seat) => ({ hand: hands[seat], bust: hands.map((hand) => hand > limit) }),
      status: ({ hand }) => `Your hand is ${hand}, and the limit is ${limit}.`,
      step(state, table) {
        const { seat, deck, hands } = state;
        if (table.ask(seat) === 'draw') {
          const card = table.pick(deck, seat);
          deck[card]--;
          hands[seat] += card + 1;
          if (hands[seat] <= limit) return;
          table.count(busts, seat);
          table.say?.(`${table.name(seat)} busts with ${hands[seat]}.`);
        }
        if (++state.seat < players) return;
        const best = Math.max(...hands.filter((hand) => hand <= limit));
        const leaders = seats.filter((each) => hands[each] === best);
        if (leaders.length === 0) table.lose(hands);
        else if (leaders.length === 1) table.win(leaders[0], hands);
        else table.draw(leaders, hands);
      },
    });
  },

  strategies: {
    stand: {
      about: 'Draws until the hand is within a margin of the limit',
      params: { margin: integer(3, { min: 0, about: 'How far below the limit it stands' }) },
      setup:
        ({ limit }, { margin }) =>
        ({ hand }) =>
          hand < limit - margin ? 'draw' : 'stand',
    },
  },
});
