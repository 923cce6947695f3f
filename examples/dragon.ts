// A co-operative fight. Each round the heroes strike or drink a potion, and then the dragon claws one of them.
// They win or lose together, and the dragon's claws grow worse with every round.
import { defineGame, definePlay, die, integer, pool } from 'dicesim';

export default defineGame({
  name: 'dragon',
  title: 'The Dragon',
  about: 'Heroes fight a dragon that grows angrier every round.',
  unit: 'round',
  rules: {
    heroes: integer(3, { min: 1, max: 6, about: 'Number of players' }),
    heroHp: integer(16, { min: 1, about: "Each hero's hit points" }),
    dragonHp: integer(70, { min: 1, about: "The dragon's hit points" }),
    potions: integer(2, { min: 0, about: 'Potions that the party shares' }),
  },
  // A metric is one number for each game, and a track is followed from round to round.
  metrics: { hpLeft: { about: 'Party hit points at the end' } },
  tracks: { party: { about: 'Party hit points' }, dragon: { about: "The dragon's hit points" } },

  setup({ heroes, heroHp, dragonHp, potions }, { hpLeft, party, dragon }) {
    const seats = Array.from({ length: heroes }, (_, seat) => seat);
    const strike = die([0, 0, 4, 5, 6, 12]);
    const twoDice = pool(2, die(6)).sum();
    return definePlay({
      players: heroes,
      start: () => ({ hp: seats.map(() => heroHp), dragon: dragonHp, potions, rage: 0 }),
      actions: ({ hp, potions }, seat) => (hp[seat] === 0 ? ['lie'] : potions > 0 ? ['strike', 'drink'] : ['strike']),
      status: ({ hp, dragon, potions }) => `Heroes ${hp.join(', ')}; dragon ${dragon}; potions ${potions}.`,
      step(state, table) {
        const { hp } = state;
        for (const [seat, action] of table.askAll().entries()) {
          if (action === 'strike') state.dragon = Math.max(0, state.dragon - table.roll(strike, seat));
          if (action === 'drink' && state.potions > 0) {
            state.potions--;
            hp[seat] = heroHp;
          }
        }
        if (state.dragon > 0) {
          const target = table.pick(hp.map((left) => (left > 0 ? 1 : 0)));
          hp[target] = Math.max(0, hp[target] - table.roll(twoDice) - state.rage++);
        }

        const left = hp.reduce((sum, each) => sum + each);
        table.track(party, left);
        table.track(dragon, state.dragon);
        if (left > 0 && state.dragon > 0) return;
        table.add(hpLeft, left);
        if (left > 0) table.win(seats);
        else table.lose();
      },
    });
  },

  strategies: {
    careful: {
      about: 'Strikes, but drinks a potion when badly hurt',
      params: { below: integer(8, { min: 0, about: 'It drinks with fewer hit points than this' }) },
      setup:
        (_rules, { below }) =>
        ({ hp, potions }, seat) =>
          hp[seat] === 0 ? 'lie' : hp[seat] < below && potions > 0 ? 'drink' : 'strike',
    },
  },
});
