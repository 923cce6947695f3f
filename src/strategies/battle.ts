import { always, type Dice, weighted } from '../engine/dice/dice.js';
import { memo } from '../engine/memo.js';
import type { Player, Strategy } from '../engine/strategy.js';
import { type Allocation, allAllocations, allocation } from '../games/battle-allocation.js';

interface Score {
  points: number[];
}
type BattleStrategy = Strategy<{ dice: number }, Score, Allocation>;

const NAMED_FOR = 7;
const DEFENSIVE = [0, 5, 2, 0];
const AGGRESSIVE = [1, 2, 0, 4];
/** Up to here a random allocation is one roll; with more dice it is one for each category. Part of the stream. */
const MOST_DICE_IN_ONE_ROLL = 12;

/** Scales an allocation of seven dice by largest remainder, ties going to the earlier category. */
export function scaled(shares: readonly number[], dice: number): Allocation {
  const counts = shares.map((share) => Math.floor((share * dice) / NAMED_FOR));
  const remainder = (category: number) => (shares[category] * dice) % NAMED_FOR;
  const spare = dice - counts.reduce((sum, count) => sum + count);
  for (const category of [0, 1, 2, 3].sort((a, b) => remainder(b) - remainder(a)).slice(0, spare)) counts[category]++;
  return allocation(counts[0], counts[1], counts[2], counts[3]);
}

function fixed(shares: readonly number[], idea: string): BattleStrategy {
  return {
    about: `${shares.join('/')} with ${NAMED_FOR} dice, and in proportion with others: ${idea}`,
    setup: ({ dice }) => always(scaled(shares, dice)),
  };
}

function binomial(from: number, taken: number): bigint {
  let ways = 1n;
  for (let index = 1; index <= taken; index++) ways = (ways * BigInt(from - taken + index)) / BigInt(index);
  return ways;
}

/** The weight of giving `taken` of the dice that are `left` to one category, with `later` categories to come. */
type Odds = (left: number, taken: number, later: number) => bigint;

const eachDieAtRandom: Odds = (left, taken, later) =>
  binomial(left, Math.min(taken, left - taken)) * BigInt(later) ** BigInt(left - taken);
const eachAllocationAlike: Odds = (left, taken, later) => binomial(left - taken + later - 1, later - 1);

function drawn(dice: number, odds: Odds, weightOf: (split: Allocation) => bigint): Player<Score, Allocation> {
  if (dice <= MOST_DICE_IN_ONE_ROLL) return weighted(allAllocations(dice).map((split) => [split, weightOf(split)]));
  const [speedDice, lifeDice, attackDice] = [3, 2, 1].map((later) =>
    memo(
      dice + 1,
      (left: number): Dice<number> =>
        weighted(Array.from({ length: left + 1 }, (_, taken) => [taken, odds(left, taken, later)])),
    ),
  );
  return (_score, _seat, luck) => {
    const speed = luck.roll(speedDice(dice));
    const life = luck.roll(lifeDice(dice - speed));
    const attack = luck.roll(attackDice(dice - speed - life));
    return { speed, life, attack, bigAttack: dice - speed - life - attack };
  };
}

export const battleStrategies: Record<string, BattleStrategy> = {
  random: {
    about: 'Each die goes to a category at random, anew each round ("the random AI")',
    setup: ({ dice }) =>
      drawn(
        dice,
        eachDieAtRandom,
        ({ speed, life, attack }) =>
          binomial(dice, speed) * binomial(dice - speed, life) * binomial(dice - speed - life, attack),
      ),
  },
  uniform: {
    about: 'Each possible allocation with equal chance',
    setup: ({ dice }) => drawn(dice, eachAllocationAlike, () => 1n),
  },
  defensive: fixed(DEFENSIVE, 'life, and a little attack'),
  aggressive: fixed(AGGRESSIVE, 'big attack, and a little life'),
  balanced: fixed([2, 2, 2, 1], 'some of everything'),
  blitz: fixed([4, 0, 0, 3], 'strike first and hard'),
  turtle: fixed([0, 7, 0, 0], 'nothing but life'),
  comeback: {
    about: 'aggressive while behind on points, otherwise defensive',
    setup({ dice }) {
      const [behind, otherwise] = [scaled(AGGRESSIVE, dice), scaled(DEFENSIVE, dice)];
      return ({ points }, seat) => (points[seat] < points[1 - seat] ? behind : otherwise);
    },
  },
};
