import { defineGame, definePlay, die } from 'dicesim';

const d = die(3);
let x = 0;
export default defineGame({
  name: 'hid',
  setup: () =>
    definePlay({
      players: 1,
      actions: [1, 2, 3],
      start: () => {
        x = 0;
        return { seen: 0 };
      },
      step(s, t) {
        if (s.seen === 0) {
          x = t.roll(d);
          s.seen = x;
          return;
        }
        t.ask(0) === x ? t.win(0) : t.lose();
      },
    }),
});
