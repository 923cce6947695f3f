// A Dice Battle strategy with memory. It keeps count of where the opponent has put their dice in this game, and plays
// what beats their habit: sim run battle --strategy examples/scout.ts --opponent turtle,blitz,defensive
import { battle, defineStrategy } from 'dicesim';

export default defineStrategy(battle, {
  name: 'scout',
  about: "Answers the opponent's habit so far",
  setup({ dice }) {
    const speed = Math.ceil(dice / 2);
    const blitz = { speed, life: 0, attack: 0, bigAttack: dice - speed };
    const turtle = { speed: 0, life: dice, attack: 0, bigAttack: 0 };
    const smash = { speed: 0, life: 0, attack: 0, bigAttack: dice };

    return {
      // Whatever is declared in here starts afresh with each game.
      eachGame() {
        const seen = { dice: 0, speed: 0, life: 0 };
        return {
          choose: () => (seen.life > seen.dice / 2 ? smash : seen.speed > seen.dice / 2 ? turtle : blitz),
          observe(actions, _state, seat) {
            seen.dice += dice;
            seen.speed += actions[1 - seat]?.speed ?? 0;
            seen.life += actions[1 - seat]?.life ?? 0;
          },
        };
      },
    };
  },
});
