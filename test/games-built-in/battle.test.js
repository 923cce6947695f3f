import { describe, expect, test } from 'vitest';
import { battle } from '../../src/games/battle.js';
import { scaled } from '../../src/strategies/battle.js';
import { ScriptedGame } from '../support/scripted.js';

/** A fighter is an allocation and its faces, in the order speed, life, attack, big attack. */
function round(game, [one, oneFaces], [two, twoFaces], coin) {
  const faces = (text) => text.replace(/\D/g, '').split('').map(Number);
  return game.step({ 0: faces(oneFaces), 1: faces(twoFaces), table: coin ? [coin] : [] }, [one, two]);
}
const firstRound = (rules, ...fight) => round(new ScriptedGame(battle, rules), ...fight);
const pointsAfter = (...setting) => firstRound(...setting).state.points;

test('Mark survives on 5 life and knocks Susie out with doubled damage', () => {
  const mark = ['0/5/2/0', '45612 63'];
  const susie = ['1/2/0/4', '2 51 6123'];
  const game = firstRound({}, mark, susie);
  expect(game.state.points).toEqual([1, 0]);
  expect(game.metrics).toEqual({ knockouts: [1, 0], drawnRounds: 0, firstStrikes: [0, 1], comebacks: [0, 0] });
  // Susie ends on 4 - 2 × 3 = -2, so two more life are just enough to stand; Mark's 10 life stands 10 damage, not 11.
  expect(firstRound({ startLife: 2 }, mark, susie).metrics.knockouts).toEqual([1, 0]);
  expect(firstRound({ startLife: 3 }, mark, susie).metrics.knockouts).toEqual([0, 0]);
  expect(pointsAfter({ bigDamage: 10 }, mark, susie)).toEqual([1, 0]);
  expect(pointsAfter({ bigDamage: 11 }, mark, susie)).toEqual([0, 1]);
});

describe('a round', () => {
  const deadly = (speed) => ['1/0/6/0', `${speed} 666666`];
  const idle = ['0/7/0/0', '1111111'];

  test('goes to the faster of two who would knock each other out', () => {
    expect(pointsAfter({}, deadly(3), deadly(2))).toEqual([1, 0]);
    expect(firstRound({}, deadly(2), deadly(3)).metrics.knockouts).toEqual([0, 1]);
  });

  test('goes to more life if both stand, and is drawn on equal life', () => {
    expect(pointsAfter({}, ['1/6/0/0', '6 333333'], ['0/7/0/0', '4333333'])).toEqual([0, 1]);
    const drawn = firstRound({}, ['1/6/0/0', '6 333333'], idle);
    expect([drawn.state.points, drawn.metrics.drawnRounds]).toEqual([[0, 0], 1]);
  });

  test('leaves a player on exactly 0 standing, unless knockout is zero', () => {
    const fight = [['1/0/6/0', '6 411111'], deadly(1)];
    expect(pointsAfter({ startLife: 3 }, ...fight)).toEqual([0, 1]);
    expect(pointsAfter({ startLife: 3, knockout: 'zero' }, ...fight)).toEqual([1, 0]);
  });

  test('measures speed in pips or in successes', () => {
    const fight = [['2/0/5/0', '33 66666'], deadly(4)];
    expect(pointsAfter({}, ...fight)).toEqual([1, 0]);
    expect(pointsAfter({ speedBy: 'successes' }, ...fight)).toEqual([0, 1]);
  });

  test('settles equal speed by speedTie', () => {
    expect(pointsAfter({}, deadly(2), deadly(2), 'heads')).toEqual([1, 0]);
    expect(pointsAfter({}, deadly(2), deadly(2), 'tails')).toEqual([0, 1]);
    expect(pointsAfter({ speedTie: 'first-seat' }, deadly(2), deadly(2))).toEqual([1, 0]);
    const both = firstRound({ speedTie: 'simultaneous' }, deadly(2), deadly(2));
    expect(both.state.points).toEqual([0, 0]);
    expect(both.metrics).toMatchObject({ knockouts: [1, 1], drawnRounds: 1, firstStrikes: [0, 0] });
  });

  test('penalises a big attack that missed, unless penaltyWhen is success', () => {
    const fight = [
      ['1/0/6/0', '6 411111'],
      ['0/6/0/1', '441111 1'],
    ];
    expect(pointsAfter({}, ...fight)).toEqual([0, 0]);
    expect(pointsAfter({ penaltyWhen: 'success' }, ...fight)).toEqual([0, 1]);
  });

  test.each([
    [[0, 0, 0], 0, [0, 0]],
    [[0, 1, 0, 1, 0], 0, [0, 0]],
    [[1, 0, 0, 0], 0, [1, 0]],
    [[1, 0, 0, 1, 1], 1, [0, 1]],
  ])('with points to seats %j ends the game for seat %i, with comebacks %j', (scorers, winner, comebacks) => {
    const game = new ScriptedGame(battle);
    for (const scorer of scorers) {
      expect(game.ending()).toBeUndefined();
      round(game, ...(scorer === 0 ? [deadly(6), idle] : [idle, deadly(6)]));
    }
    expect([game.ending().seats, game.metrics.comebacks]).toEqual([[winner], comebacks]);
  });
});

test.each([
  [[0, 5, 2, 0], 10, [0, 7, 3, 0]],
  [[1, 2, 0, 4], 5, [1, 1, 0, 3]],
  [[2, 2, 2, 1], 8, [3, 2, 2, 1]],
  [[2, 2, 2, 1], 1, [1, 0, 0, 0]],
  [[4, 0, 0, 3], 70, [40, 0, 0, 30]],
])('the allocation %j scales to %i dice as %j', (shares, dice, counts) => {
  expect(Object.values(scaled(shares, dice))).toEqual(counts);
});
