import { describe, expect, test } from 'vitest';
import { shareSample } from '../../src/analysis/compare/share-sample.js';
import { BUCKETS } from '../../src/sim/tally/parts/buckets.js';
import { differenceOf } from '../../src/stats/difference.js';
import { times } from '../support/chance.js';

/** Player 1's share in a cell whose games went as `shares` says, in order. */
function sampleOf(shares, together = 1) {
  const tally = { games: shares.length, wins: Array(together).fill(0), sharedDraws: {}, buckets: {} };
  shares.forEach((share, game) => {
    if (share === 0) return;
    const ways = Math.round(1 / share);
    tally.buckets[ways] ??= Array(BUCKETS).fill(0);
    tally.buckets[ways][Math.floor(game / together) % BUCKETS]++;
    if (ways === 1) tally.wins[0]++;
    else tally.sharedDraws[ways] = [(tally.sharedDraws[ways]?.[0] ?? 0) + 1];
  });
  return shareSample(tally, together);
}

/** Every way to share `games` among kinds of game, as the list of the games with its chance. */
function* everySplit([[chance, ...shares], ...others], games, left = 1) {
  if (others.length === 0) {
    yield [Array(games).fill(shares), 1];
    return;
  }
  const p = chance / left;
  for (let count = 0, ways = 1; count <= games; ways *= (games - count) / ++count) {
    const split = ways * p ** count * (1 - p) ** (games - count);
    for (const [rest, rests] of everySplit(others, games - count, left - chance)) {
      yield [[...Array(count).fill(shares), ...rest], split * rests];
    }
  }
}

// biome-ignore format: a table
/** Pairs of equal cells. A kind of game is its chance and the two shares. */
const EQUALS = {
  'opposite calls of a coin': [[0.5, 1, 0], [0.5, 0, 1]],
  'cells that part in half of the games': [[0.25, 1, 0], [0.25, 0, 1], [0.5, 1, 1]],
  'rare wins': [[0.05, 1, 0], [0.05, 0, 1], [0.9, 0, 0]],
  'a sure draw and a gamble': [[0.5, 0.5, 0], [0.5, 0.5, 1]],
  'a sure draw of eight and a long shot': [[7 / 8, 1 / 8, 0], [1 / 8, 1 / 8, 1]],
  'a sure draw of thirty and a long shot': [[29 / 30, 1 / 30, 0], [1 / 30, 1 / 30, 1]],
  'draws that come when the other loses': [[2 / 3, 0.5, 0], [1 / 3, 0, 1]],
};

describe('equal cells are called different with a chance of 5% at most', () => {
  // Up to 64 games each has a bucket to itself, so their order does not matter and the chance is exact.
  test.each(Object.entries(EQUALS))('at every number of games up to 64: %s', (_, kinds) => {
    let worst = 0;
    for (let games = 1; games <= BUCKETS; games++) {
      let wrong = 0;
      for (const [played, chance] of everySplit(kinds, games)) {
        if (chance < 1e-7) {
          wrong += chance;
          continue;
        }
        const [cell, baseline] = [0, 1].map((side) => sampleOf(played.map((shares) => shares[side])));
        const { p, difference } = differenceOf(cell, baseline, 0.95);
        if (p < 0.05 !== (difference.low > 0 || difference.high < 0)) expect.unreachable('p and the interval disagree');
        if (p < 0.05) wrong += chance;
      }
      worst = Math.max(worst, wrong);
    }
    expect(worst).toBeGreaterThan(0);
    expect(worst).toBeLessThanOrEqual(0.05);
  });

  test('where each wins from other seats, and the last rotation is incomplete', () => {
    for (let games = 1; games <= 400; games++) {
      const from = (half) => times(games, (game) => Number(Math.floor((game % 30) / 15) === half));
      expect(differenceOf(sampleOf(from(0), 30), sampleOf(from(1), 30), 0.95).p).toBeGreaterThan(0.05);
    }
  });
});

test('identical cells get an interval that narrows as fast as the games grow', () => {
  const cell = sampleOf(times(100_000, (game) => Number(game % 7 < 3)));
  const { difference, p } = differenceOf(cell, cell, 0.95);
  expect([p, difference.low]).toEqual([1, -difference.high]);
  // A difference in 3.69 games of 100,000 goes unseen one time in forty.
  expect(difference.high).toBeGreaterThan(3.69e-5);
  expect(difference.high).toBeLessThan(4e-5);
});

test('seven games can tell a cell that always wins from one that never does', () => {
  expect(differenceOf(sampleOf(Array(7).fill(1)), sampleOf(Array(7).fill(0)), 0.95).p).toBeLessThan(0.05);
});
