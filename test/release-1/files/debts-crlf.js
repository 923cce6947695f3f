import { defineGame, definePlay, die } from 'dicesim';

const d6 = die(6);
export default defineGame({
  name: 'debts',
  metrics: { sixes: {} },
  setup: (_rules, { sixes }) =>
    definePlay({
      players: 2,
      start: () => ({}),
      step(_state, table) {
        const scores = [table.roll(d6, 0) - 4, table.roll(d6, 1) - 4];
        table.count(sixes, undefined, scores.filter((score) => score === 2).length);
        if (scores[0] === scores[1]) table.draw(undefined, scores);
        else table.win(scores[0] > scores[1] ? 0 : 1, scores);
      },
    }),
});
