// A fight with five rules, simple enough that its true figures can be worked out for 100,000 rule sets.
import { decimal, defineGame, definePlay, die, integer } from 'dicesim';

export default defineGame({
  name: 'duel',
  unit: 'round',
  rules: {
    heroLife: integer(6, { min: 1 }),
    foeLife: integer(6, { min: 1 }),
    heroHits: decimal(10, { about: 'The hero hits on this or less, on a d20' }),
    foeHits: decimal(10, { about: 'The foe hits on this or less' }),
    critical: decimal(1, { about: "On this or less, the hero's hit counts twice" }),
  },
  setup({ heroLife, foeLife, heroHits, foeHits, critical }) {
    const d20 = die(20);
    return definePlay({
      players: 1,
      start: () => ({ hero: heroLife, foe: foeLife }),
      step(state, table) {
        const [blow, reply] = [table.roll(d20), table.roll(d20)];
        if (blow <= heroHits) state.foe -= blow <= critical ? 2 : 1;
        if (state.foe <= 0) return table.win(0);
        if (reply <= foeHits) state.hero--;
        if (state.hero === 0) table.lose();
      },
    });
  },
});
