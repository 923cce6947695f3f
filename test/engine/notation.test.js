import { DiceRoll, NumberGenerator } from '@dice-roller/rpg-dice-roller';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { NotationError } from '../../src/engine/dice/notation/syntax.js';
import { dice } from '../../src/engine/dice/notation/written-dice.js';
import { odds } from '../../src/report/odds/answer.js';
import { errorsOff } from '../support/chance.js';

const { generator, engines } = NumberGenerator;

/** rpg-dice-roller gives totals to two decimals. */
function inHundredths(chances) {
  const rounded = new Map();
  for (const [total, chance] of chances) {
    const key = Number(total.toFixed(2)) + 0;
    rounded.set(key, (rounded.get(key) ?? 0) + chance);
  }
  return rounded;
}

/** Has rpg-dice-roller roll every sequence of faces. Those rarer than `rare` are given up, and add up to `left`. */
function byCounting(text, rare = 0) {
  const faces = [];
  const found = [];
  let [at, chance, left] = [0, 1, 0];
  const GIVEN_UP = Symbol();
  const { integer } = generator;
  generator.integer = (least, most) => {
    if (chance < rare) throw GIVEN_UP;
    faces[at] ??= { face: least, most };
    chance /= most - least + 1;
    return faces[at++].face;
  };
  try {
    do {
      [at, chance] = [0, 1];
      try {
        found.push([new DiceRoll(text).total, chance]);
      } catch (thrown) {
        if (thrown !== GIVEN_UP) throw thrown;
        left += chance;
      }
      while (faces.length > 0 && ++faces.at(-1).face > faces.at(-1).most) faces.pop();
    } while (faces.length > 0);
  } finally {
    generator.integer = integer;
  }
  return { counted: inHundredths(found), left };
}

function expectAsCounted(text, rare) {
  const { counted, left } = byCounting(text, rare);
  const ours = inHundredths(dice(text).chances());
  expect(left, text).toBeLessThan(0.01);
  for (const total of new Set([...ours.keys(), ...counted.keys()])) {
    const excess = (ours.get(total) ?? 0) - (counted.get(total) ?? 0);
    expect(excess, `${text} at ${total}`).toBeGreaterThan(-1e-12);
    expect(excess, `${text} at ${total}`).toBeLessThan(left + 1e-12);
  }
}

const oneOf = fc.constantFrom;
const maybe = (...texts) => fc.oneof(fc.constant(''), oneOf(...texts));
const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(''));
const COUNTS = maybe('>=2', '>2', '<2', '=2', '<>2', '>=3f=1', '>1f<3');

describe('the odds are those of counting every face', () => {
  const small = joined(oneOf('d3', '2d3', 'd4', 'd2'), maybe('min2', 'kh1'));
  const term = joined(
    oneOf('2d3', '3d3', '2d4'),
    maybe('kh1', 'kl2', 'k2'),
    maybe('dl1', 'dh1', 'd1'),
    COUNTS,
    maybe('ro', 'ro>2'),
  );
  const operation = joined(small, oneOf('+', '-', '*', '/'), fc.oneof(small, oneOf('2', '3', '-2', '1.5')));
  const generated = {
    terms: fc.oneof(
      term,
      joined(oneOf('2d4', '3d4'), maybe('min2', 'min3'), maybe('max3', 'max2'), maybe('ro<3'), maybe('kh2')),
    ),
    arithmetic: joined(
      oneOf('', 'floor', 'ceil', 'round', 'abs'),
      oneOf('('),
      operation,
      oneOf(')', ')*2', ')-d2', ')/4'),
    ),
    groups: joined(
      oneOf('{'),
      small,
      oneOf(','),
      small,
      oneOf('}', ',d2+1}', ',2}'),
      maybe('kh1', 'kl2', 'dl1', 'dh1'),
      COUNTS,
    ),
    'groups of one part': joined(
      oneOf('{'),
      oneOf('2d3', '3d2kh2', '2d3>=2'),
      oneOf('+', '-', '*'),
      oneOf('d4', '2d2+1'),
      oneOf('}'),
      maybe('kh2', 'kl1', 'dl1', 'dh2'),
      COUNTS,
    ),
  };
  test.each(Object.keys(generated))('for generated %s', (kind) => {
    fc.assert(
      fc.property(generated[kind], (text) => expectAsCounted(text)),
      { seed: 15, numRuns: 40 },
    );
  });

  test.each(['4dF', '2dF.1', '2dF.2+d%', '(1+1)d(2*2)', 'round((d4-5)/2)', '2+3*d4-6/d2/2', '3d4kh1dh1'])(
    'for %s',
    (text) => expectAsCounted(text),
  );

  test.each(
    '2d4! 2d4!! 2d4!p 2d4!!p 2d4!kh2 2d4!dl1 2d4!pkl2 2d4!!kh1 2d4>=3! 2d4>=3f=1!p 2d4r 2d4r>3kh1 d4!r=4 d4!!ro>4 d4!pr<2 2d4min2!kh2 2d4max3!kh1 2d4!<2dh1 2d4!kh2>=3 dF! {d4!+d3}kh2 {d4!*d3}dl1 {2d4!*3d2}kh2 {d4!,d3}kh1'.split(
      ' ',
    ),
  )('for %s, as far as it is counted', (text) => expectAsCounted(text, 2e-5));
});

test.each([
  '8d6!kh3',
  '10d10>=8f=1!',
  '5d10!!kh3+2',
  '6d6!pr<2dl2',
  '{4d6+2d8!+3}kh4',
  '{3d6,2d8!,d20,d12r<4}dl1',
  '20d6min2r=3kl9',
])("%s agrees with rpg-dice-roller's own rolls", (text) => {
  const rolls = 3000;
  generator.engine = engines.MersenneTwister19937.seed(15);
  const totals = Array.from({ length: rolls }, () => new DiceRoll(text).total);
  const [{ totals: table }] = odds(text).rolls;
  expect(totals.filter((total) => !table.some((row) => row.total === total))).toEqual([]);
  for (const { total, atMost } of table.filter((row) => row.atMost > 0.02 && row.atMost < 0.98))
    expect(errorsOff(totals.filter((each) => each <= total).length, rolls, atMost), total).toBeLessThan(4.5);
});

test.each([
  ['2 D 6 × 3 − 1', '2d6*3-1'],
  ['4DF ÷ 2', '4dF/2'],
  ['2d6max4 x 10', '2d6max4*10'],
  ['５d10 ≥ 8', '5d10>=8'],
])('%s is %s', (typed, text) => expect(String(dice(typed))).toBe(text));

test.each([
  ['2d6r1', '2d6r=1'],
  ['2d20kh', '2d20kh1'],
  ['2d6kh3', '2d6'],
  ['-d6+7', 'd6'],
  ['d6--1', 'd6+1'],
  ['0d6+0d6!kh1', '0'],
  ['floor(d6/10*3/3*10)', 'd6'],
  ['d6/3+d6/3', '2d6/3'],
  ['d6*0.1+0.2', '(d6+2)/10'],
  ['3d6>=1', '3'],
])('%s has the odds of %s', (text, same) => expect(dice(text).chances()).toEqual(dice(same).chances()));

test.each(
  [
    ['', 1, 'expected dice or a number'],
    ['2d6 +', 6, 'the text ends'],
    ['2d6 1d8', 5, 'side by side'],
    ['4d6 drop lowest', 6, '4d6dl1'],
    ['4d6 keep 3', 6, '4d6kh3'],
    ['4d6-L', 5, '4d6dl1'],
    ['d20 Adv', 5, '2d20kh1'],
    ['d20cs>19', 4, 'are not read'],
    ['2d6+3 fire', 7, 'without words'],
    ['2d6 d8', 5, 'write +d8'],
    ['2d0', 3, 'from 1 to 1,000'],
    ['1001d6', 1, 'from 0 to 1,000'],
    ['(d4)d6', 2, 'cannot itself be rolled'],
    ['(2d6', 5, 'bracket at column 1'],
    ['3d6>=15', 4, 'write {3d6}>=15, or ask for the odds of 3d6 with --at-least 15'],
    ['3d6<=10', 4, '--at-most 10'],
    ['d20+5>=15', 6, 'put braces round the total'],
    ['d6/(d3-1)', 3, 'divide by zero'],
    ['d6!>0', 3, 'never end'],
    ['d1r', 3, 'never end'],
    ['d100!>1', 5, 'too often to follow'],
    ['4d6r1r2', 6, 'r<=2'],
    ['{d6,d8}!', 8, 'a group cannot'],
    ['4d6f=1', 4, 'after successes'],
    ['d6*999999999*999999999', 13, 'too large'],
    ['d6 vs d8', 4, 'sim odds'],
    ['1+d1000*d1000', 8, '100,000 totals'],
    ['1+1000d1000', 3, 'limit of work'],
    ['{5d6!>2+1000dF!pkl10}dl1', 1, 'limit of work'],
    [`${'('.repeat(21)}1${')'.repeat(21)}`, 21, '20 deep'],
    ['1+'.repeat(1e5), 501, '500 characters'],
  ].map(([text, ...rest]) => [text.slice(0, 24), text, ...rest]),
)("'%s' is refused", (_, text, column, reason) => {
  expect(() => dice(text)).toThrow(expect.objectContaining({ column, message: expect.stringContaining(reason) }));
});

describe('any text gives an answer, or an error that points at a column', () => {
  const token = oneOf(
    ...'d d d6 2d4 3d6 dF d% 0 1 2 3 .5 + - * / ( ) { } , ! !! p r ro k kh kl dh dl min max f = < > >= floor( abs( vs × 🎲'.split(
      ' ',
    ),
    ' ',
  );
  const modifier = oneOf(...'! !! !p !<2 !>9 r ro r>1 kh2 kl0 dl1 dh9 min0 min9 max-1 >1 <3f1 =-1'.split(' '));
  const roll = joined(
    oneOf('0d4', 'd1', 'd4', '2d3', '2dF.1'),
    fc.array(modifier, { maxLength: 3 }).map((all) => all.join('')),
  );
  const texts = {
    'any characters': fc.string({ unit: 'binary' }),
    'pieces of notation': fc.array(token, { maxLength: 7 }).map((tokens) => tokens.join('')),
    'odd modifiers': fc.oneof(
      roll,
      joined(oneOf('{'), roll, oneOf(',', '+', '/'), oneOf('d2', '0'), oneOf('}'), modifier),
    ),
  };
  test.each(Object.keys(texts))('%s', (kind) => {
    const property = fc.property(texts[kind], (text) => {
      let result;
      try {
        result = odds(text);
      } catch (error) {
        expect(error).toBeInstanceOf(NotationError);
        expect(error.column).toBeGreaterThan(0);
        expect(error.column).toBeLessThanOrEqual([...text].length + 1);
        return;
      }
      for (const { totals, reading, mean, sd, expression } of result.rolls) {
        expect(totals.reduce((sum, { exactly }) => sum + exactly, 0)).toBeCloseTo(1, 11);
        expect(`${reading} ${result.finding} ${mean} ${sd}`).not.toMatch(/undefined|NaN|Infinity/);
        expect(odds(expression).rolls[0].mean).toBe(mean);
      }
    });
    fc.assert(property, { seed: 15, numRuns: kind === 'odd modifiers' ? 400 : 2000 });
  });
});
