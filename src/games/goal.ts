/**
 * Goal Number. One player rolls the dice and adds them. The starting roll wins on `winOn` and loses on `loseOn`.
 * Any other total becomes the goal, and the player rolls on until the goal comes again or a total in `bustOn` does.
 */
import { die } from '../engine/dice/dice.js';
import { pool } from '../engine/dice/pool.js';
import { defineGame, definePlay } from '../engine/game.js';
import { limits } from '../engine/limits.js';
import { integer, integers } from '../engine/rules.js';
import { listed, plural } from '../engine/words.js';

const NO_GOAL = 0;

const anyOf = (totals: readonly number[]): string => listed(totals, 'or') || 'no total';

export const goal = defineGame({
  name: 'goal',
  title: 'Goal Number',
  about: 'One player rolls for a total, then has to roll it again before a losing one.',
  unit: 'roll',
  rules: {
    dice: integer(4, { min: 1, max: limits.diceInPool, about: 'Dice rolled and added' }),
    sides: integer(6, { min: 1, max: limits.sides, about: 'Sides of each die' }),
    winOn: integers([9, 11, 18, 24], { about: 'Totals that win on the starting roll' }),
    loseOn: integers([6, 12, 13, 17, 19, 23], { about: 'Totals that lose on the starting roll' }),
    bustOn: integers([13], { about: 'Totals that lose after the starting roll' }),
  },
  presets: { craps: { dice: 2, sides: 6, winOn: [7, 11], loseOn: [2, 3, 12], bustOn: [7] } },

  check({ dice, sides, winOn, loseOn, bustOn }, { refuse, warn }) {
    const both = winOn.filter((total) => loseOn.includes(total));
    if (both.length > 0) refuse(`winOn and loseOn both hold ${listed(both)}. A total may be in only one of them.`);
    for (const [rule, totals] of Object.entries({ winOn, loseOn, bustOn })) {
      const impossible = totals.filter((total) => total < dice || total > dice * sides);
      if (impossible.length > 0) warn(`${rule} holds ${listed(impossible)}, which ${dice}d${sides} cannot show.`);
    }
  },

  howToPlay: ({ dice, sides, winOn, loseOn, bustOn }) =>
    `Roll ${plural(dice, 'die', 'dice')} with ${sides} sides and add them. On the starting roll you win with ` +
    `${anyOf(winOn)}, and lose with ${anyOf(loseOn)}. Any other total becomes your goal number. Roll on: ` +
    `you win when the goal number comes again, and lose if ${anyOf(bustOn)} comes first.`,

  setup({ dice, sides, winOn, loseOn, bustOn }) {
    const roll = pool(dice, die(sides))
      .sum()
      .map((total) => ({
        total,
        wins: winOn.includes(total),
        loses: loseOn.includes(total),
        busts: bustOn.includes(total),
      }));

    return definePlay({
      players: 1,
      start: () => ({ goal: NO_GOAL }),
      status: (state) => (state.goal === NO_GOAL ? 'Starting roll.' : `The goal number is ${state.goal}.`),
      step(state, table) {
        const { total, wins, loses, busts } = table.roll(roll, 0);
        if (state.goal !== NO_GOAL) {
          if (total === state.goal) {
            table.say?.(`Total ${total}: the goal number, a win.`);
            table.win(0);
          } else if (busts) {
            table.say?.(`Total ${total}: a bust, and a loss.`);
            table.lose();
          } else table.say?.(`Total ${total}: not the goal number, ${state.goal}. Roll again.`);
        } else if (wins) {
          table.say?.(`Total ${total}: a win on the starting roll.`);
          table.win(0);
        } else if (loses) {
          table.say?.(`Total ${total}: a loss on the starting roll.`);
          table.lose();
        } else {
          table.say?.(`Total ${total}: that becomes the goal number.`);
          state.goal = total;
        }
      },
    });
  },
});
