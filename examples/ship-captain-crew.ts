// Ship, Captain and Crew, played alone. Find a 6, a 5 and a 4, in that order; the other two dice are the cargo.
import { defineGame, definePlay, die, integer, pool } from 'dicesim';

export default defineGame({
  name: 'ship-captain-crew',
  title: 'Ship, Captain and Crew',
  unit: 'move',
  rules: { throws: integer(3, { min: 1, max: 10 }) },
  metrics: { sailed: { about: 'Games in which ship, captain and crew were all found' } },
  setup({ throws }, metrics) {
    const hands = [5, 4, 3, 2].map((dice) => pool(dice, die(6)).sorted());
    return definePlay({
      players: 1,
      start: () => ({ found: 0, cargo: 0, left: throws }),
      actions: ['keep', 'throw'],
      status: ({ cargo, left }) => `Cargo ${cargo}; throws left: ${left}.`,
      step(state, table) {
        if (state.found === 3 && table.ask(0) === 'keep') return table.finish([state.cargo]);
        const sailedBefore = state.found === 3;
        const dice = [...table.roll(hands[state.found], 0)];
        state.left--;
        while (state.found < 3 && dice.includes(6 - state.found)) {
          dice.splice(dice.indexOf(6 - state.found), 1);
          state.found++;
        }
        if (state.found === 3) state.cargo = dice[0] + dice[1];
        if (state.found === 3 && !sailedBefore) table.add(metrics.sailed, 1);
        if (state.left === 0) table.finish([state.cargo]);
      },
    });
  },
  strategies: {
    average: ({ cargo }) => (cargo < 7 ? 'throw' : 'keep'),
    content: () => 'keep',
    greedy: ({ cargo }) => (cargo < 11 ? 'throw' : 'keep'),
  },
});
