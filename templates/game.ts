// A race to a target. Each turn, roll one safe die, or two risky ones that score nothing on a double.
import { combine, defineGame, definePlay, die, integer } from 'dicesim';

export default defineGame({
  name: 'my-game',
  unit: 'turn',
  // Rules can be changed with --set target=50, and swept with --sweep target=20..40.
  rules: { target: integer(30, { min: 1, about: 'Points needed to win' }) },

  // Runs once for a set of rules. Build the dice here.
  setup({ target }) {
    const d6 = die(6);
    const dice = { safe: d6, risky: combine([d6, d6], (first, second) => (first === second ? 0 : first + second)) };

    return definePlay({
      players: 2,
      start: () => ({ seat: 0, scores: [0, 0] }),
      actions: ['safe', 'risky'],
      status: ({ scores }, name) => `${name(0)} ${scores[0]}, ${name(1)} ${scores[1]}.`,
      // One step: at most one decision, taken first, and then the rolls. All chance comes from the table.
      step(state, table) {
        const { seat, scores } = state;
        const points = table.roll(dice[table.ask(seat)], seat);
        scores[seat] += points;
        table.say?.(`${table.name(seat)} scores ${points}.`);
        if (scores[seat] >= target) table.win(seat);
        state.seat = 1 - seat;
      },
    });
  },

  // The first is the default for every player.
  strategies: {
    bold: () => 'risky',
    careful: () => 'safe',
    chaser: ({ scores }, seat) => (scores[seat] < scores[1 - seat] ? 'risky' : 'safe'),
  },
});
