import { expect, test } from 'vitest';
import { notesOn } from '../../src/report/words/notes.js';
import { exactWarnings } from '../../src/report/words/warnings.js';

const solved = (value) => ({
  value,
  playerShares: [value, 1 - value],
  winChances: [value, 1 - value],
  neverEnds: 0,
  strategies: ['optimal', 'optimal'],
  mix: [{}, {}],
  use: [{}, {}],
  dominated: [],
  bestReplies: [],
});

test('the seat with the edge is named once, with its own share', () => {
  expect(notesOn(solved(0.6), 'move')).toEqual(['Seat 1 has the edge, with a share of 60.0000%.']);
  expect(notesOn(solved(0.3), 'move')).toEqual(['Seat 2 has the edge, with a share of 70.0000%.']);
});

test('a warning names the rule sets that it is about', () => {
  const cell = (dice, lengthChances) => ({ strategies: [], swept: { dice }, length: {}, lengthChances, scores: [] });
  const cells = [cell(1, {}), cell(2, { 1: 1 }), cell(3, {})];
  expect(exactWarnings({ experiment: { maxSteps: null }, cells })[0]).toMatch(/^Games with dice=1 and dice=3 can/);
});
