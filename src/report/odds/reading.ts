/** How a dice expression was read, in words. */
import {
  type ComparePoint,
  type Expression,
  type Group,
  type Reading,
  selects,
  type Term,
} from '../../engine/dice/notation/syntax.js';
import { capitalised, grouped, listed, plural } from '../../engine/words.js';

function pointWords({ is, value }: ComparePoint): string {
  const before = { '=': '', '<>': 'anything but ', '<': 'less than ', '>': 'more than ', '<=': '', '>=': '' }[is];
  return `${before}${value}${is === '>=' ? ' or more' : is === '<=' ? ' or less' : ''}`;
}

const SELECTIONS = { kh: 'keep the highest', kl: 'keep the lowest', dh: 'drop the highest', dl: 'drop the lowest' };

function selectionWords({ select }: Reading, among = ''): string[] {
  const steps = Object.entries(SELECTIONS).flatMap(([name, words]) => {
    const count = select[name as keyof typeof select];
    return count === undefined ? [] : [count === 1 ? words : `${words} ${count}`];
  });
  return steps.length === 0
    ? []
    : [`${listed(steps)}${among}${steps.length > 1 ? ', each reckoned among them all' : ''}`];
}

function countWords({ success, failure }: Reading, several: boolean, verb: string): string[] {
  if (success === undefined) return [];
  const less =
    failure === undefined
      ? ''
      : `, less 1 ${several ? 'for each that' : 'if instead it'} ${verb} ${pointWords(failure)}`;
  return [`count 1 ${several ? 'for each that' : 'if it'} ${verb} ${pointWords(success)}${less}`];
}

/** How many are left to add up, at most. */
function keptAtMost({ select: { kh = Infinity, kl = Infinity, dh = 0, dl = 0 } }: Reading, count: number): number {
  return Math.min(kh, kl, count - dh - dl);
}

function stepsOf(steps: string[], reading: Reading, count: number): string {
  const adds = reading.success === undefined && keptAtMost(reading, count) > 1;
  const all = adds ? [...steps, 'add them up'] : steps;
  return all.length > 2 ? `${all.slice(0, -1).join(', ')}, and ${all.at(-1)}` : all.join(' and ');
}

const SPELT = 'no one two three four five six seven eight nine ten eleven twelve'.split(' ');

function diceWords({ count, sides }: Term): string {
  const dice = count === 1 ? 'die' : 'dice';
  const number = SPELT[count] ?? grouped(count);
  if (typeof sides !== 'number')
    return `${number} Fudge ${dice} (${sides === 'F' ? '-1, 0 or +1' : '-1, +1 and four blanks'})`;
  return count < SPELT.length ? `${number} ${sides}-sided ${dice}` : `${number} dice of ${plural(sides, 'side')}`;
}

function termWords(term: Term): string {
  const { min, max, explode, reroll } = term;
  const steps = [`roll ${diceWords(term)}`];
  if (min !== undefined) steps.push(`count less than ${min} as ${min}`);
  if (max !== undefined) steps.push(`count more than ${max} as ${max}`);
  if (explode !== undefined) {
    const roll = explode.compounds ? 'add another roll to the same die' : 'roll an extra die';
    steps.push(`${roll}${explode.penetrates ? ' (less 1)' : ''} whenever one shows ${pointWords(explode.on)}`);
  }
  if (reroll !== undefined)
    steps.push(`reroll ${pointWords(reroll.on)} ${reroll.once ? 'once' : 'as often as it comes'}`);
  const count = explode?.compounds === false ? Infinity : term.count;
  return stepsOf(
    [...steps, ...selectionWords(term), ...countWords(term, keptAtMost(term, count) > 1, 'shows')],
    term,
    count,
  );
}

function groupWords(group: Group): string {
  const { parts } = group;
  if (parts.length === 1) {
    const dice = selects(group) ? selectionWords(group, ' of all these dice').map((words) => `but first ${words}`) : [];
    return [enclosed(parts[0]), ...dice, ...countWords(group, false, 'comes to').map((words) => `and ${words}`)].join(
      ', ',
    );
  }
  const counts = countWords(group, keptAtMost(group, parts.length) > 1, 'comes to');
  return stepsOf([`take ${listed(parts.map(enclosed))}`, ...selectionWords(group), ...counts], group, parts.length);
}

const FUNCTIONS = {
  floor: 'round down',
  ceil: 'round up',
  round: 'round to the nearest whole number',
  abs: 'drop any minus sign',
  negate: 'change the sign',
};
const OPERATORS = { '+': 'add', '-': 'subtract', '*': 'multiply by', '/': 'divide by' };

/** As a thing rather than as steps to take. */
function enclosed(expression: Expression): string {
  if (expression.kind === 'number') return String(expression.value);
  if (expression.kind === 'function' && expression.name === 'negate' && expression.parts[0].kind === 'number')
    return `-${expression.parts[0].value}`;
  const words = wordsOf(expression);
  if (expression.kind !== 'dice') return `(${words})`;
  const dice = diceWords(expression);
  return { [`roll ${dice}`]: dice, [`roll ${dice} and add them up`]: `the total of ${dice}` }[words] ?? `(${words})`;
}

function wordsOf(expression: Expression): string {
  if (expression.kind === 'number') return `take ${expression.value}`;
  if (expression.kind === 'dice') return termWords(expression);
  if (expression.kind === 'group') return groupWords(expression);
  const step =
    expression.kind === 'function'
      ? FUNCTIONS[expression.name]
      : `${OPERATORS[expression.operator]} ${enclosed(expression.parts[1])}`;
  return `${wordsOf(expression.parts[0])}, then ${step}`;
}

export const readingOf = (expression: Expression): string =>
  `${capitalised(wordsOf(expression).replace(/^(?=[(\d])/, 'take '))}.`;
