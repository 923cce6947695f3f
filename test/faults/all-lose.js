import { defineGame, definePlay, die, integer } from 'dicesim';

const d = die(10);
export default defineGame({
  name: 'tie',
  rules: { bust: integer(0), edge: integer(0) },
  setup: ({ bust, edge }) =>
    definePlay({
      players: 2,
      start: () => ({}),
      step(s, t) {
        if (t.roll(d) <= bust) return t.lose();
        t.win(t.roll(d) <= 5 + edge ? 0 : 1);
      },
    }),
});
