import { defineGame, definePlay, die, integer } from 'dicesim';

const d = die(6);
export default defineGame({
  name: 't',
  rules: { a: integer(1) },
  setup() {
    return definePlay({
      players: 1,
      start: () => ({}),
      step(s, t) {
        t.roll(d) > 3 ? t.win(0) : t.lose();
      },
    });
  },
});
