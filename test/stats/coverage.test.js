import { die } from 'dicesim';
import { describe, expect, test } from 'vitest';
import { times } from '../support/chance.js';
import { lottery, oneStepGame } from '../support/games.js';
import { coverage, shareWhere, underSeeds } from '../support/seeds.js';
import { sum } from '../support/simulate.js';

const SEEDS = 1000;
/** Three and a half standard errors of a share of 95% over 1,000 seeds. */
const SLACK = 0.024;

function expectAbout95(covered) {
  expect(covered).toBeGreaterThan(0.95 - SLACK);
  expect(covered).toBeLessThan(0.95 + SLACK);
}

const firstCells = async (experiment) => (await underSeeds(SEEDS, experiment)).map(({ cells }) => cells[0]);
const comparisons = async (experiment) => (await underSeeds(SEEDS, experiment)).map((result) => result.comparisons[0]);
const differences = (found) => found.map(({ difference }) => difference);
const calledDifferent = ({ verdict }) => verdict !== 'no clear difference';

describe('over 1,000 seeds, 95% intervals cover the exact value about 95% of the time', () => {
  test('for the win rate and the length of craps', async () => {
    const cells = await firstCells({ game: 'goal', preset: 'craps', n: 1000 });
    expectAbout95(
      coverage(
        cells.map((cell) => cell.winRate),
        244 / 495,
      ),
    );
    expectAbout95(
      coverage(
        cells.map((cell) => cell.length),
        557 / 165,
      ),
    );
  });

  test('for a win rate of 1% at 1,000 games', async () => {
    const cells = await firstCells({ ...lottery('1to10'), n: 1000 });
    expectAbout95(
      coverage(
        cells.map((cell) => cell.winRate),
        0.01,
      ),
    );
  });

  test('for a share that is mostly draws, and for a metric', async () => {
    const d6 = die(6);
    const play = (table, _, { pips }) => {
      const face = table.roll(d6);
      table.count(pips, undefined, face);
      if (face < 3) table.win(face - 1);
      else table.draw();
    };
    const cells = await firstCells({ game: oneStepGame(3, play, { metrics: { pips: {} } }), n: 300 });
    expectAbout95(
      coverage(
        cells.map((cell) => cell.share),
        1 / 6 + 4 / 6 / 3,
      ),
    );
    expectAbout95(
      coverage(
        cells.map((cell) => cell.metrics[0]),
        3.5,
      ),
    );
  });

  test('for a paired difference, with less than half the width of an unpaired one', async () => {
    const variants = { usual: {}, zero: { knockout: 'zero' } };
    const found = await comparisons({ game: 'battle', strategies: ['defensive'], variants, n: 1000 });
    const [usual, zero] = [0.6302141259, 0.5891310725];
    expectAbout95(coverage(differences(found), zero - usual));
    const unpaired = 2 * 1.96 * Math.sqrt((usual * (1 - usual) + zero * (1 - zero)) / 1000);
    expect(sum(differences(found).map(({ low, high }) => high - low)) / SEEDS).toBeLessThan(unpaired / 2);
  });
});

test.each([1, 8, 15, 25])('a difference in %i games of 1,000 is covered at least as often', async (tickets) => {
  const found = await comparisons({ ...lottery('1to500', `1to${500 + tickets}`), n: 1000 });
  expect(coverage(differences(found), tickets / 1000)).toBeGreaterThan(0.95 - SLACK);
});

describe('strategies of equal strength are called different under 5% of seeds or fewer', () => {
  test.each([
    ['never win together', '501to1000'],
    ['differ in 10% of games', '51to550'],
    ['differ in 1.6% of games', '9to508'],
    ['differ in 0.2% of games', '2to501'],
  ])('when they %s', async (_, rival) => {
    const found = await comparisons({ ...lottery('1to500', rival), n: 1000 });
    expect(shareWhere(found, calledDifferent)).toBeLessThan(0.05 + SLACK);
  });

  test.each([
    [5, 256],
    [20, 1024],
  ])('and among %i equals, a best one or any difference is found no more often', async (count, n) => {
    const each = 1000 / count;
    const results = await underSeeds(SEEDS, {
      ...lottery(...times(count, (at) => `${at * each + 1}to${(at + 1) * each}`)),
      n,
    });
    expect(shareWhere(results, ({ groups }) => groups[0].tiedWithLeader.length === 0)).toBeLessThan(0.05);
    expect(shareWhere(results, (result) => result.comparisons.some(calledDifferent))).toBeLessThan(0.05);
  });
});
