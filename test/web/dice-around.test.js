import { expect, test } from 'vitest';
import { diceAround } from '../../src/web/lab/page/form/dice-around.js';

test.each([
  ['1d4', '1d4-2,1d4-1,1d4,1d4+1,1d4+2'],
  ['2d6 + 1', '2d6-1,2d6,2d6+1,2d6+2,2d6+3'],
  ['d6+2d4', 'd6+2d4-2,d6+2d4-1,d6+2d4,d6+2d4+1,d6+2d4+2'],
])('the dice to try around %s', (notation, values) => {
  expect(diceAround(notation)).toBe(values);
});
