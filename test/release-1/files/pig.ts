import { defineGame, definePlay, integer } from 'dicesim';
import { d6 } from './dice.ts';

export default defineGame({
  name: 'pig',
  unit: 'move',
  rules: { target: integer(20, { min: 1 }) },
  metrics: { busts: { about: 'Turn totals lost', perPlayer: true } },
  setup: ({ target }, { busts }) =>
    definePlay({
      players: 2,
      start: () => ({ seat: 0, scores: [0, 0], turn: 0 }),
      actions: ['roll', 'hold'],
      step(state, table) {
        const { seat, scores } = state;
        if (table.ask(seat) === 'hold') scores[seat] += state.turn;
        else {
          const face = table.roll(d6, seat);
          if (face !== 1) {
            state.turn += face;
            if (scores[seat] + state.turn >= target) table.win(seat);
            return;
          }
          table.count(busts, seat);
        }
        state.turn = 0;
        state.seat = 1 - seat;
      },
    }),
  strategies: {
    hold: { params: { at: integer(10) }, setup: (_rules, { at }) => ({ turn }) => (turn < at ? 'roll' : 'hold') },
  },
});
