import { expect, test } from 'vitest';
import { goal } from '../../src/games/goal.js';
import { everyRoll } from '../support/chance.js';
import { ScriptedGame } from '../support/scripted.js';
import { sum } from '../support/simulate.js';

const facesByTotal = new Map(everyRoll(4).map((faces) => [sum(faces), faces]));
const allTotals = [...facesByTotal.keys()];

function after(totals, rules) {
  const game = new ScriptedGame(goal, rules);
  for (const total of totals) game.step([facesByTotal.get(total)]);
  const ending = game.ending();
  return ending === undefined ? 'goes on' : ending.seats.length > 0 ? 'win' : 'loss';
}

test('the starting roll wins on winOn and loses on loseOn', () => {
  expect(allTotals.filter((total) => after([total]) === 'win')).toEqual([9, 11, 18, 24]);
  expect(allTotals.filter((total) => after([total]) === 'loss')).toEqual([6, 12, 13, 17, 19, 23]);
});

test('after the starting roll only the goal wins and only bustOn loses', () => {
  expect(allTotals.filter((total) => after([14, total]) === 'win')).toEqual([14]);
  expect(allTotals.filter((total) => after([14, total]) === 'loss')).toEqual([13]);
});

test('the goal stays what the starting roll made it', () => {
  expect(after([14, 15, 15, 9, 6])).toBe('goes on');
  expect(after([14, 15, 15, 14])).toBe('win');
});

test('a goal that is also in bustOn wins', () => {
  expect(after([14, 14], { bustOn: [13, 14] })).toBe('win');
  expect(after([15, 14], { bustOn: [13, 14] })).toBe('loss');
});
