// Pig. Roll one die as often as you dare, adding it to your turn total. A 1 loses the turn total; holding banks it.
import { defineGame, definePlay, die, integer } from 'dicesim';

export default defineGame({
  name: 'pig',
  title: 'Pig',
  about: 'Roll as often as you dare: a 1 loses the turn total, and holding banks it.',
  unit: 'move',
  rules: { target: integer(100, { min: 1, about: 'Points needed to win' }) },
  howToPlay: ({ target }) =>
    'On your turn, roll one die as often as you like and add it to your turn total. A 1 loses the turn total and ' +
    `ends the turn; holding banks it. You win as soon as your score and turn total together reach ${target}.`,

  setup({ target }) {
    const d6 = die(6);
    return definePlay({
      players: 2,
      start: () => ({ seat: 0, scores: [0, 0], turn: 0 }),
      actions: ['roll', 'hold'],
      status: ({ scores, turn }, name) => `${name(0)} ${scores[0]}, ${name(1)} ${scores[1]}; turn total ${turn}.`,
      step(state, table) {
        const { seat, scores } = state;
        if (table.ask(seat) === 'hold') {
          scores[seat] += state.turn;
          table.say?.(`Banks ${state.turn} and has ${scores[seat]}.`);
        } else {
          const face = table.roll(d6, seat);
          if (face !== 1) {
            state.turn += face;
            if (scores[seat] + state.turn >= target) table.win(seat);
            return;
          }
          table.say?.(`The turn total of ${state.turn} is lost.`);
        }
        state.turn = 0;
        state.seat = 1 - seat;
      },
    });
  },

  strategies: {
    hold20: 'hold:at=20',
    hold25: 'hold:at=25',
    hold: {
      about: 'Rolls until the turn total reaches a number',
      params: { at: integer(20, { min: 1, about: 'Turn total to hold at' }) },
      setup(_rules, { at }) {
        return ({ turn }) => (turn < at ? 'roll' : 'hold');
      },
    },
  },
});
