import { expect, test } from 'vitest';
import { contestsAmong } from '../../src/analysis/compare/contest.js';
import { cellResult } from '../../src/analysis/sampled/cell-result.js';
import { Match } from '../../src/engine/match.js';
import { Streams } from '../../src/engine/random/streams.js';
import { RuleSet } from '../../src/engine/ruleset.js';
import { die } from '../../src/node/index.js';
import { Ledger } from '../../src/sim/ledger.js';
import { PlainPlayer } from '../../src/sim/plain-player.js';

const SEEDS = 1000;
const SCORE = { measure: 'score', direction: 'maximize' };
const FACES = Array.from({ length: 1000 }, (_, face) => face + 1);
const d1000 = die(1000);

/** A game of one roll, which `score` turns into a score. */
function gameOf(score) {
  const play = { players: 1, start: () => ({}), step: (_, table) => table.finish([score(table.roll(d1000, 0))]) };
  const ruleSet = new RuleSet({ name: 'one-roll', setup: () => play }, {});
  return {
    mean: FACES.reduce((sum, face) => sum + score(face), 0) / FACES.length,
    cell(streams, count) {
      const match = new Match(ruleSet, [], streams);
      const player = new PlainPlayer(match, 10, new Ledger(match, 'score'));
      const { tally } = player.play({ first: 1, count }, Infinity);
      return cellResult({}, { tally, stoppedBy: 'n', checkpoints: [] }, 0.95, SCORE);
    },
  };
}

const even = (face) => face % 10;
const skewed = (face) => Math.round(-10 * Math.log(face / 1001));
const rare = (face) => (face <= 10 ? 1 : 0);
const jackpot = (face) => (face <= 10 ? 200 : face % 6);

// Over 1,000 seeds a true 95% is found within 2.1 points, at three standard errors. Rare values may err on the wide side.
test.each([
  ['an even spread', even, (face) => Math.max(face % 10, face % 7), 300, 97.1],
  ['decimals', (face) => face / 70, (face) => (face % 300) / 30, 100, 97.1],
  ['a long tail', skewed, (face) => skewed(face) + (skewed(1001 - face) >> 1), 100, 98],
  ['ten games', even, (face) => face % 7, 10, 99],
  ['a count that is 1 in 1% of games', rare, (face) => (face <= 25 ? 1 : 0), 200, 100],
  ['a jackpot in 1% of games', jackpot, (face) => face % 7, 500, 100],
])('intervals cover a mean and a paired difference: %s', (_, first, second, games, most) => {
  const [a, b] = [gameOf(first), gameOf(second)];
  const covered = [0, 0];
  for (let seed = 1; seed <= SEEDS; seed++) {
    const streams = new Streams(String(seed));
    const cells = [a.cell(streams, games), b.cell(streams, games)];
    const { difference, method } = contestsAmong(cells, 'score', { confidence: 0.95, swapSeats: false, seats: [] })(
      0,
      1,
    );
    expect(method).toBe('paired');
    const checks = [
      [cells[0].objective, a.mean],
      [difference, a.mean - b.mean],
    ];
    for (const [at, [{ low, high }, truth]] of checks.entries()) if (low <= truth && truth <= high) covered[at]++;
  }
  for (const count of covered) {
    expect((100 * count) / SEEDS).toBeGreaterThanOrEqual(92.9);
    expect((100 * count) / SEEDS).toBeLessThanOrEqual(most);
  }
});
