// One battle of Risk. The attacker rolls up to three dice and the defender up to two. The highest dice are paired off,
// and each pair costs its loser an army, with ties going to the defender.
import { defineGame, definePlay, die, integer, pool } from 'dicesim';

export default defineGame({
  name: 'risk',
  title: 'A battle of Risk',
  about: 'The attacker fights until the land is taken or no army can attack.',
  unit: 'roll',
  rules: {
    attackers: integer(10, { min: 1, about: 'Armies that can attack' }),
    defenders: integer(10, { min: 1, about: 'Armies that defend' }),
  },
  metrics: { survivors: { about: 'Attacking armies left at the end' } },

  setup(rules, { survivors }) {
    const hands = [0, 1, 2, 3].map((size) => pool(size, die(6)).sorted());
    return definePlay({
      players: 1,
      start: () => ({ attackers: rules.attackers, defenders: rules.defenders }),
      status: ({ attackers, defenders }) => `${attackers} armies attack ${defenders}.`,
      step(state, table) {
        const attack = [...table.roll(hands[Math.min(3, state.attackers)], 0)].sort((a, b) => b - a);
        const defence = [...table.roll(hands[Math.min(2, state.defenders)])].sort((a, b) => b - a);
        for (let pair = 0; pair < Math.min(attack.length, defence.length); pair++) {
          if (attack[pair] > defence[pair]) state.defenders--;
          else state.attackers--;
        }
        if (state.attackers > 0 && state.defenders > 0) return;
        table.add(survivors, state.attackers);
        if (state.defenders === 0) table.win(0);
        else table.lose();
      },
    });
  },
});
