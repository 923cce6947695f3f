import { expect, test } from 'vitest';
import { meet } from '../../src/analysis/ladder/meetings.js';
import { Words } from '../../src/search/words.js';
import { zFor } from '../../src/stats/tails.js';

test('the interval for outdoing a rung holds the true chance, also where the lead is large', async () => {
  const [words, games, trials] = [new Words(1), 200, 1000];
  // Twelve fractions add up to a bell curve with a spread of 1, so this lead is two spreads of the difference.
  const [means, truth] = [{ strong: 2 * Math.SQRT2, weak: 0 }, 0.97725];
  const figuresOf = ({ strategy }) => {
    const scores = Array.from({ length: games }, () => {
      let score = means[strategy.label];
      for (let part = 0; part < 12; part++) score += words.fraction();
      return score;
    });
    const value = scores.reduce((sum, score) => sum + score) / games;
    const variance = scores.reduce((sum, score) => sum + (score - value) ** 2, 0) / (games - 1);
    const reach = zFor(0.95) * Math.sqrt(variance / games);
    return { games, objective: { value, low: value - reach, high: value + reach } };
  };
  const plan = { cells: [{ players: 1 }], facts: {}, experiment: { confidence: 0.95, maximize: 'score' } };
  const pairs = new Array(trials).fill([{ label: 'strong' }, { label: 'weak' }]);
  const met = await meet({ job: { plan }, play: async () => figuresOf }, pairs, { first: 1, count: games }, {});
  const held = met.filter(({ low, high }) => low <= truth && truth <= high).length;
  expect(Math.abs(held / trials - 0.95)).toBeLessThan(0.025);
});
