// A strategy for Dice Battle. For a game of your own, import it and pass it in place of `battle`.
import { battle, defineStrategy, integer } from 'dicesim';

export default defineStrategy(battle, {
  name: 'my-strategy',
  about: 'Strikes hard until it leads, then plays for life',
  // Parameters can be set as in file.ts:lead=2, and swept with --sweep strategy.lead=0..2.
  params: { lead: integer(1, { about: 'The lead at which it turns to life' }) },

  // Runs once for a set of rules, and returns what chooses an action. Any chance must come from its `luck`.
  setup({ dice }, { lead }) {
    const speed = Math.ceil(dice / 2);
    const strike = { speed, life: 0, attack: 0, bigAttack: dice - speed };
    const endure = { speed: 0, life: dice, attack: 0, bigAttack: 0 };
    return ({ points }, seat, _luck) => (points[seat] - points[1 - seat] >= lead ? endure : strike);
  },
});
