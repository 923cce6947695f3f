import { InputError } from '../engine/errors.js';
import type { Notation } from '../engine/game.js';
import { limits } from '../engine/limits.js';
import { grouped, plural } from '../engine/words.js';

/** How a fighter splits their dice for one round of Dice Battle. */
export interface Allocation {
  readonly speed: number;
  readonly life: number;
  readonly attack: number;
  readonly bigAttack: number;
}

/** Frozen like a dice outcome, since strategies hand the same one out in every game. */
export function allocation(speed: number, life: number, attack: number, bigAttack: number): Allocation {
  return Object.freeze({ speed, life, attack, bigAttack });
}

export function isAllocation(split: Allocation, dice: number): boolean {
  if (typeof split !== 'object' || split === null) return false;
  const { speed, life, attack, bigAttack } = split;
  const whole = speed >>> 0 === speed && life >>> 0 === life && attack >>> 0 === attack;
  return whole && bigAttack >= 0 && bigAttack === dice - speed - life - attack;
}

/** From 0/0/0/n to n/0/0/0. */
export function allAllocations(dice: number): Allocation[] {
  const count = ((dice + 1) * (dice + 2) * (dice + 3)) / 6;
  if (count > limits.outcomes) {
    const most = grouped(limits.outcomes);
    throw new InputError(`${dice} dice have ${grouped(count)} allocations, and at most ${most} can be listed.`);
  }
  const all: Allocation[] = [];
  for (let speed = 0; speed <= dice; speed++) {
    for (let life = 0; speed + life <= dice; life++) {
      for (let attack = 0; speed + life + attack <= dice; attack++) {
        all.push(allocation(speed, life, attack, dice - speed - life - attack));
      }
    }
  }
  return all;
}

export function allocationNotation(dice: number): Notation<Allocation> {
  const attack = Math.floor(dice / 3);
  const example = `0 ${dice - attack} ${attack} 0`;
  return {
    prompt: `split ${plural(dice, 'die', 'dice')} among speed, life, attack and big attack, such as ${example}`,
    print: ({ speed, life, attack, bigAttack }) => `${speed}/${life}/${attack}/${bigAttack}`,
    measure: ({ speed, life, attack, bigAttack }) => ({ speed, life, attack, 'big attack': bigAttack }),
    parse(text) {
      if (!/^[-\d][-\d\s/,.]*$/.test(text)) return undefined;
      const parts = text.split(/\s*[/,]\s*|\s+-\s+|\s+|(?<=\d)-/);
      if (parts.length !== 4 || !parts.every((part) => /^\d+$/.test(part))) {
        return { refusal: 'An allocation is four whole numbers of 0 or more: speed/life/attack/big attack.' };
      }
      const [speed, life, attack, bigAttack] = parts.map((part) => Number.parseInt(part, 10));
      const used = speed + life + attack + bigAttack;
      if (used !== dice) return { refusal: `The allocation adds up to ${used}, but it must add up to ${dice} dice.` };
      return { action: allocation(speed, life, attack, bigAttack) };
    },
  };
}
