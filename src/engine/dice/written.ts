/** Works out how dice that were built in code would be written, so that a replay can say what each roll was. */

import { cached } from '../memo.js';
import { listed } from '../words.js';
import type { Dice } from './dice.js';
import { type Distribution, forEachCombination } from './distribution.js';
import type { Combined } from './recipe.js';

/** A reading is checked against every way that the parts fall, up to this many. */
const MOST_CHECKED = 20_000;

type AnyDice = Dice<unknown>;

function remembered<T>(find: (dice: AnyDice) => T): (dice: AnyDice) => T {
  const known = new WeakMap<AnyDice, T>();
  return (dice) => cached(known, dice, () => find(dice));
}

function dieName({ outcomes, weights }: Distribution<unknown>): string | undefined {
  if (weights.some((weight) => weight !== weights[0])) return undefined;
  const runsFrom = (least: number) => outcomes.every((face, at) => face === least + at);
  if (runsFrom(1)) return `d${outcomes.length}`;
  return outcomes.length === 3 && runsFrom(-1) ? 'dF' : undefined;
}

export const isOneDie = (text: string): boolean => /^d(\d+|F)$/.test(text);
const signed = (amount: number): string => (amount === 0 ? '' : amount > 0 ? `+${amount}` : String(amount));

function multiple(text: string, times: number): string {
  if (times === 1) return `+${text}`;
  const whole = /[-+]/.test(text) ? `(${text})` : text;
  return times === -1 ? `-${whole}` : `${signed(times)}*${whole}`;
}

/** Recognises a sum with whole factors, the highest and the lowest, by what `merge` makes of every outcome. */
function recognised({ parts, merge }: Combined<unknown>): string | undefined {
  const texts = parts.map(notationOf);
  if (!texts.every((text) => text !== undefined) || !parts.every((part) => part.rollsWhole())) return undefined;
  const tables = parts.map((part) => part.distribution() as Distribution<number>);
  if (tables.reduce((ways, { outcomes }) => ways * outcomes.length, 1) > MOST_CHECKED) return undefined;
  const agrees = (reading: (...values: number[]) => number): boolean => {
    let always = true;
    forEachCombination(tables, (values) => {
      always &&= merge(...values) === reading(...(values as number[]));
    });
    return always;
  };
  const least = tables.map(({ outcomes }) => outcomes[0]);
  const start = merge(...least);
  if (typeof start !== 'number') return undefined;
  const factors = tables.map(({ outcomes: [first, second] }, at) =>
    second === undefined ? 1 : (Number(merge(...least.with(at, second))) - start) / (second - first),
  );
  const sum = (values: number[]) => values.reduce((total, value, at) => total + factors[at] * value, 0);
  const constant = start - sum(least);
  const alike = parts.length > 1 && isOneDie(texts[0]) && texts.every((text) => text === texts[0]);
  if (factors.every((factor) => Number.isInteger(factor) && factor !== 0) && agrees((...all) => sum(all) + constant)) {
    const plain = alike && factors.every((factor) => factor === 1);
    const terms = plain ? parts.length + texts[0] : texts.map((text, at) => multiple(text, factors[at])).join('');
    return terms.replace(/^\+/, '').replaceAll('+-', '-') + signed(constant);
  }
  const group = alike ? parts.length + texts[0] : `{${texts.join(',')}}`;
  return agrees(Math.max) ? `${group}kh1` : agrees(Math.min) ? `${group}kl1` : undefined;
}

/** Notation that gives just these outcomes from the same faces, if there is any to be found. */
export const notationOf: (dice: AnyDice) => string | undefined = remembered(({ recipe }) => {
  if (recipe.kind === 'faces') return recipe.visible ? dieName(recipe.faces) : undefined;
  const { written } = recipe;
  if (written === undefined) return recipe.kind === 'combined' ? recognised(recipe) : undefined;
  if (typeof written === 'string') return written;
  const { suffix } = written;
  if ('group' in written) {
    const texts = written.group.map(notationOf);
    if (texts.includes(undefined) || (texts.length === 1 && suffix !== '')) return undefined;
    return suffix === '' ? texts.join('+').replaceAll('+-', '-') : `{${texts.join(',')}}${suffix}`;
  }
  const one = notationOf(written.one) ?? '';
  if (!isOneDie(suffix === '!' ? one : one.replace(/!$/, ''))) return undefined;
  // A pool keeps an exploded die whole, which notation writes as !!.
  return `${written.size === 1 ? '' : written.size}${suffix === '' ? one : one.replace('!', '!!')}${suffix}`;
});

/** How many of each die are thrown at first. A die that has no notation counts under undefined. */
const thrownFirst: (dice: AnyDice) => Map<string | undefined, number> = remembered((dice) => {
  const { recipe } = dice;
  if (recipe.kind === 'faces') return new Map(recipe.visible ? [[notationOf(dice), 1]] : []);
  if (recipe.kind === 'chained') return thrownFirst(recipe.first);
  const counts = new Map<string | undefined, number>();
  for (const [name, count] of recipe.parts.flatMap((part) => [...thrownFirst(part)]))
    counts.set(name, (counts.get(name) ?? 0) + count);
  return counts;
});

/** Which dice these are, such as "2d6 and d8", however they are read. */
export function inventoryOf(dice: AnyDice): string | undefined {
  const counts = thrownFirst(dice);
  if (counts.size === 0 || counts.has(undefined)) return undefined;
  return listed([...counts].map(([name, count]) => `${count > 1 ? count : ''}${name}`));
}
