/**
 * Dice Battle. Each round both players secretly split their dice among speed, life, attack and big attack, and roll.
 * The faster strikes first. A knockout takes the point; if both stand, the one with more life does.
 */
import { type Dice, die } from '../engine/dice/dice.js';
import { pool } from '../engine/dice/pool.js';
import { defineGame, definePlay, type Table } from '../engine/game.js';
import { limits } from '../engine/limits.js';
import { choice, integer } from '../engine/rules.js';
import { plural } from '../engine/words.js';
import { type Allocation, allAllocations, allocationNotation, isAllocation } from './battle-allocation.js';

/** What one player's dice come to in a round. `exposure` multiplies the damage that they take. */
interface Fighter {
  speed: number;
  life: number;
  damage: number;
  exposure: number;
}

const NOBODY = -1;

const points = { min: 0, max: 1_000_000 };

export const battle = defineGame({
  name: 'battle',
  title: 'Dice Battle',
  about: 'Two players secretly split their dice among speed, life, attack and big attack.',
  unit: 'round',
  actionName: 'allocation',
  rules: {
    dice: integer(7, { min: 1, max: limits.diceInPool, about: 'Dice that each player splits' }),
    sides: integer(6, { min: 1, max: limits.sides, about: 'Sides of each die' }),
    successOn: integer(4, { min: 1, max: limits.sides, about: 'Least face that is a success' }),
    startLife: integer(1, { ...points, about: 'Life at the start of each round' }),
    lifeGain: integer(3, { ...points, about: 'Life for each life success' }),
    attackDamage: integer(3, { ...points, about: 'Damage for each attack success' }),
    bigDamage: integer(5, { ...points, about: 'Damage for each big-attack success' }),
    bigPenalty: integer(2, { min: 0, max: 1000, about: 'Multiplies the damage taken by a player using big attack' }),
    pointsToWin: integer(3, {
      ...points,
      min: 1,
      about: 'Points needed to win',
      houseRule: 'The game is played to three points or to two. Three is the default.',
    }),
    knockout: choice(['below-zero', 'zero'], {
      about: 'The life at which a player is out',
      houseRule: 'By default a player on exactly 0 life is still standing, and can strike back.',
    }),
    speedBy: choice(['pips', 'successes'], { about: 'Whether speed is the sum of the speed dice or their successes' }),
    speedTie: choice(['coin', 'simultaneous', 'first-seat'], {
      about: 'Who strikes first at equal speed',
      houseRule: 'By default a coin settles equal speed, which favours neither seat.',
    }),
    penaltyWhen: choice(['allocated', 'success'], {
      about: 'Whether the penalty comes with a die on big attack or only with a big success',
      houseRule: 'By default the risk is taken when the dice are placed, whatever they then show.',
    }),
  },
  presets: { short: { pointsToWin: 2 } },
  metrics: {
    knockouts: { about: 'Knockouts dealt', perPlayer: true },
    drawnRounds: { about: 'Rounds that scored nothing' },
    firstStrikes: { about: 'Rounds in which the player struck first', perPlayer: true },
    comebacks: { about: 'Wins after having been behind', perPlayer: true },
  },

  check({ sides, successOn }, { warn }) {
    if (successOn > sides) warn(`successOn is ${successOn}, so a die with ${sides} sides is never a success.`);
  },

  howToPlay: (rules) =>
    [
      `Each round both players secretly split ${plural(rules.dice, 'die', 'dice')} among speed, life, attack and big`,
      `attack, then roll them. A die has ${rules.sides} sides, and ${rules.successOn} or more is a success.`,
      `Life starts afresh each round at ${rules.startLife}, plus ${rules.lifeGain} for each life success.`,
      `An attack success deals ${rules.attackDamage} damage and a big-attack success ${rules.bigDamage}, but with a`,
      `${rules.penaltyWhen === 'allocated' ? 'die on big attack' : 'big-attack success'} you take`,
      `${rules.bigPenalty} times the damage. The player with the`,
      `${rules.speedBy === 'pips' ? 'higher sum on the speed dice' : 'most speed successes'} strikes first; on a tie`,
      { coin: 'a coin decides.', simultaneous: 'both strike at once.', 'first-seat': 'seat 1 does.' }[rules.speedTie],
      `A player whose life falls ${rules.knockout === 'zero' ? 'to 0 or below' : 'below 0'} is knocked out, does not`,
      'strike back, and gives up the point. If both stand, more life takes the point, and equal life draws the round.',
      `The first to ${plural(rules.pointsToWin, 'point')} wins.`,
    ].join(' '),

  setup(rules, { knockouts, drawnRounds, firstStrikes, comebacks }) {
    const { dice, startLife, lifeGain, attackDamage, bigDamage, bigPenalty, pointsToWin, speedTie } = rules;
    const leastStanding = rules.knockout === 'zero' ? 1 : 0;
    const penaltyOnAllocation = rules.penaltyWhen === 'allocated';

    const face = die(rules.sides);
    const success = face.map((shown) => (shown >= rules.successOn ? 1 : 0));
    const coin = die(['heads', 'tails'])
      .named('a coin:')
      .map((side) => (side === 'heads' ? 0 : 1));

    const category = (name: string, counted: Dice<number>, describe: (total: number) => string) =>
      Array.from({ length: dice + 1 }, (_, size) => pool(size, counted).sum().named(name, describe));
    const successes = (count: number) => plural(count, 'success', 'successes');
    const speedDice =
      rules.speedBy === 'pips' ? category('speed', face, (sum) => `sum ${sum}`) : category('speed', success, successes);
    const lifeDice = category('life', success, successes);
    const attackDice = category('attack', success, successes);
    const bigDice = category('big attack', success, successes);

    function rollFighter(split: Allocation, seat: number, table: Table<Allocation>): Fighter {
      const speed = table.roll(speedDice[split.speed], seat);
      const lifeHits = table.roll(lifeDice[split.life], seat);
      const attackHits = table.roll(attackDice[split.attack], seat);
      const bigHits = table.roll(bigDice[split.bigAttack], seat);
      return {
        speed,
        life: startLife + lifeGain * lifeHits,
        damage: attackDamage * attackHits + bigDamage * bigHits,
        exposure: (penaltyOnAllocation ? split.bigAttack : bigHits) > 0 ? bigPenalty : 1,
      };
    }

    function firstToStrike(one: Fighter, two: Fighter, table: Table<Allocation>): number {
      if (one.speed !== two.speed) return one.speed > two.speed ? 0 : 1;
      if (speedTie === 'coin') return table.roll(coin);
      return speedTie === 'first-seat' ? 0 : NOBODY;
    }

    /** Returns the seat that takes the point. */
    function fight(one: Fighter, two: Fighter, table: Table<Allocation>): number {
      const first = firstToStrike(one, two, table);
      const oneLeft = one.life - two.damage * one.exposure;
      const twoLeft = two.life - one.damage * two.exposure;
      const bothFall = oneLeft < leastStanding && twoLeft < leastStanding;
      const knockout = oneLeft < leastStanding || twoLeft < leastStanding;
      // If both would fall, the first to strike is not struck back. If one falls, the other has more life anyway.
      const scorer = bothFall ? first : oneLeft === twoLeft ? NOBODY : oneLeft > twoLeft ? 0 : 1;
      if (table.say) {
        const out = [knockout && scorer !== 0, knockout && scorer !== 1];
        tellFight([one, two], first, [oneLeft, twoLeft], out, table);
      }

      if (first !== NOBODY) table.count(firstStrikes, first);
      if (knockout && scorer !== 1) table.count(knockouts, 0);
      if (knockout && scorer !== 0) table.count(knockouts, 1);
      return scorer;
    }

    let allocations: Allocation[] | undefined;
    return definePlay({
      players: 2,
      start: () => ({ points: [0, 0] }),
      actions: (): Allocation[] => {
        allocations ??= allAllocations(dice);
        return allocations;
      },
      isLegal: (split) => isAllocation(split, dice),
      notation: allocationNotation(dice),
      notes: () => ({ wasBehind: [false, false] }),
      status: ({ points }, name) => `${name(0)} ${points[0]}, ${name(1)} ${points[1]}; first to ${pointsToWin}.`,
      structure: { rounds: { rollAction: rollFighter } },
      step({ points }, table, { wasBehind }) {
        const splits = table.askAll();
        const scorer = fight(rollFighter(splits[0], 0, table), rollFighter(splits[1], 1, table), table);
        if (scorer === NOBODY) {
          table.count(drawnRounds);
          table.say?.(`The round is drawn, and the score stays ${points[0]}-${points[1]}.`);
          return;
        }
        const other = 1 - scorer;
        points[scorer]++;
        table.say?.(`${table.name(scorer)} takes the point. The score is ${points[0]}-${points[1]}.`);
        if (points[scorer] > points[other]) wasBehind[other] = true;
        if (points[scorer] < pointsToWin) return;
        if (wasBehind[scorer]) table.count(comebacks, scorer);
        table.win(scorer);
      },
    });
  },
});

function tellFight(fighters: Fighter[], first: number, left: number[], out: boolean[], table: Table<Allocation>): void {
  for (const [seat, { speed, life, damage }] of fighters.entries()) {
    table.say?.(`${table.name(seat)} has speed ${speed}, ${life} life and ${damage} damage to deal.`);
  }
  const tied = fighters[0].speed === fighters[1].speed ? 'Equal speed: ' : '';
  table.say?.(first === NOBODY ? `${tied}both strike at once.` : `${tied}${table.name(first)} strikes first.`);
  for (const target of first === 1 ? [0, 1] : [1, 0]) {
    const { damage } = fighters[1 - target];
    const { exposure } = fighters[target];
    const times = exposure === 2 ? 'doubled' : `times ${exposure}`;
    const penalty = exposure === 1 || damage === 0 ? '' : `, ${times} to ${damage * exposure} for using big attack`;
    const fate = damage * exposure === 0 ? 'stays on' : 'falls to';
    const strike = `${table.name(1 - target)} deals ${damage}${penalty}`;
    table.say?.(`${strike}: ${table.name(target)} ${fate} ${left[target]}${out[target] ? ' and is knocked out' : ''}.`);
    if (out[target] && first !== NOBODY) return;
  }
  if (!out.includes(true)) table.say?.(`Both still stand, with ${left[0]} and ${left[1]} life.`);
}
