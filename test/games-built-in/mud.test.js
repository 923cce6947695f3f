import { expect, test } from 'vitest';
import { mud } from '../../src/games/mud.js';
import { ScriptedGame } from '../support/scripted.js';

const FREE = { stuck: false, hotRod: 0 };
const STUCK = { stuck: true, hotRod: 0 };
const hot = (hotRod) => ({ stuck: false, hotRod });

test.each(
  [
    ['two ones earn a hot rod', FREE, [1, 1], 4, hot(2)],
    ['two ones add to a hot rod and use none of it', hot(2), [1, 1], 4, hot(4)],
    ['two ones get a player out', STUCK, [1, 1], 4, hot(2)],
    ['two ones come before a mud face', FREE, [1, 1], 4, hot(2), { mudFaces: [1] }],
    ['escapeSum gets a player out', STUCK, [3, 6], 9, FREE],
    ['a mud face does not stop an escape', STUCK, [5, 5], 10, FREE],
    ['one short of escapeSum stays stuck', STUCK, [4, 4], 4, STUCK],
    ['a stuck player scores the lower die', STUCK, [6, 1], 1, STUCK],
    ['a mud face on the first die sticks', FREE, [2, 6], 2, STUCK],
    ['a mud face on the second die sticks', FREE, [3, 5], 3, STUCK],
    ['5 and 5 sticks a free player', FREE, [5, 5], 5, STUCK],
    ['mud takes every hot-rod turn', hot(3), [6, 5], 5, STUCK],
    ['a hot rod multiplies the sum and uses a turn', hot(2), [3, 4], 14, hot(1)],
    ['any other roll scores the sum', FREE, [6, 4], 10, FREE],
    ['escapeScore=lower scores the lower die', STUCK, [6, 4], 4, FREE, { escapeScore: 'lower' }],
    ['mudBlocksEscape holds a roll with a mud face', STUCK, [5, 6], 5, STUCK, { mudBlocksEscape: true }],
    ['mudBlocksEscape lets a clean roll out', STUCK, [4, 6], 10, FREE, { mudBlocksEscape: true }],
    ['12 is no escape with eight sides', STUCK, [6, 6], 6, STUCK, { sides: 8 }],
    ['13 is an escape with eight sides', STUCK, [6, 7], 13, FREE, { sides: 8 }],
    ['the hot-rod rules apply to two ones', FREE, [1, 1], 6, hot(5), { hotRodMultiplier: 3, hotRodTurns: 5 }],
  ].map(([line, before, faces, score, after, rules]) => ({ line, before, faces, score, after, rules })),
)('$line', ({ before, faces, score, after, rules }) => {
  const game = new ScriptedGame(mud, rules);
  Object.assign(game.state.racers[0], before);
  expect(game.step([faces]).state.racers[0]).toEqual({ score, ...after });
});

test('seats start headStart apart, take turns, and the first to reach the target wins at once', () => {
  const game = new ScriptedGame(mud, { players: 3, headStart: 4, target: 20 });
  game.step({ 0: [6, 6] }).step({ 1: [3, 3] });
  game.step({ 2: [6, 4] });
  expect([game.state.racers.map(({ score }) => score), game.ending()]).toEqual([[12, 10, 18], undefined]);
  expect(game.step({ 0: [4, 4] }).ending().seats).toEqual([0]);
});

test('the metrics count what the turns did', () => {
  const game = new ScriptedGame(mud);
  // The scores go 2-0, 2-4, 3-4, 3-7, 7-7, 7-10 and 15-10: drawing level is no change of lead.
  const turns = [
    [2, 3],
    [1, 1],
    [1, 4],
    [3, 5],
    [1, 1],
    [3, 3],
    [1, 3],
  ];
  for (const [turn, faces] of turns.entries()) game.step({ [turn % 2]: faces });
  expect(game.state.racers.map(({ score }) => score)).toEqual([15, 10]);
  expect(game.metrics).toEqual({ timesStuck: [1, 1], turnsStuck: [2, 1], hotRods: [1, 1], leadChanges: 2 });
});
