import { die } from 'dicesim';
import seedrandom from 'seedrandom';
import { describe, expect, test } from 'vitest';
import { Judge } from '../../src/analysis/race/judge.js';
import { Race, startOf } from '../../src/analysis/race/race.js';
import { limits } from '../../src/engine/limits.js';
import { SHARE } from '../../src/engine/objective.js';
import { checkpointAfter } from '../../src/sim/checkpoints.js';
import { bucketSizes } from '../../src/sim/tally/parts/buckets.js';
import { emptyTally } from '../../src/sim/tally/tally.js';
import { LOOKS, notBestP } from '../../src/stats/repeated-tests.js';
import { times } from '../support/chance.js';
import { lottery, oneStepGame } from '../support/games.js';
import { coverage, shareWhere, stoppingUnderSeeds } from '../support/seeds.js';
import { planFor, sum } from '../support/simulate.js';

/** Three standard errors of a share of 95%. */
const slack = (seeds) => 3 * Math.sqrt((0.95 * 0.05) / seeds);
const objectives = (results, at = 0) => results.map(({ cells }) => cells[at].objective);
const wasDropped = (at) => (result) => result.cells[at].stoppedBy === 'dropped';
const dropsAny = ({ cells }) => cells.some(({ stoppedBy }) => stoppedBy === 'dropped');

/** Scores 10 on a d100 of 96 or more if it gambles, and else 1 on a toss of its own: a mean of 0.5 either way. */
const [d100, d2] = [die(100), die(2)];
const gamble = oneStepGame(
  1,
  (table) => table.win(0, [table.ask(0) === 'gamble' ? 10 * (table.roll(d100, 0) > 95) : table.roll(d2) - 1]),
  { actions: ['gamble', 'toss'] },
);

describe('after stopping on a precision, intervals cover the exact value about 95% of the time', () => {
  const SEEDS = 300;
  test.each([
    ['a win rate of 10%', { ...lottery('1to100'), precision: '1.39%' }, 0.1],
    ['a win rate of 1%', { ...lottery('1to10'), precision: '0.6%' }, 0.01],
    ['a skewed score', { game: gamble, strategies: ['gamble'], maximize: 'score', precision: 0.105 }, 0.5],
  ])('for %s', async (_, experiment, exact) => {
    const results = await stoppingUnderSeeds(SEEDS, experiment);
    // Only a stop that depends on luck can bias an interval.
    const stops = results.map(({ cells }) => cells[0].games);
    expect(Math.max(...stops.map((stop) => shareWhere(stops, (other) => other === stop)))).toBeLessThan(0.8);
    expect(results.every(({ cells }) => cells[0].stoppedBy === 'precision')).toBe(true);
    const covered = coverage(objectives(results), exact);
    expect(Math.abs(covered - 0.95)).toBeLessThan(slack(SEEDS));
  });
});

describe('a race', () => {
  const SEEDS = 100;
  const raced = (experiment) => stoppingUnderSeeds(SEEDS, { n: 4000, ...experiment, untilBest: true });

  test.each([
    ['that never win together', lottery('1to500', '501to1000')],
    ['that share most of their luck, and are five', lottery('1to500', '3to502', '11to510', '51to550', '201to700')],
    ['of which one gambles', { game: gamble, strategies: ['gamble', 'toss'], maximize: 'score' }],
  ])('among equal strategies %s names a best, or drops any, in at most one seed in twenty', async (_, experiment) => {
    const results = await raced(experiment);
    expect(shareWhere(results, ({ races }) => races[0].best !== null)).toBeLessThanOrEqual(0.05);
    expect(shareWhere(results, dropsAny)).toBeLessThanOrEqual(0.05);
  });

  test('drops the true best no more often, and its intervals hold wherever a cell stops', async () => {
    const rates = [0.5, 0.498, 0.44, 0.4];
    const results = await raced(lottery('1to500', '503to1000', '301to740', '601to1000'));
    expect(shareWhere(results, wasDropped(0))).toBeLessThanOrEqual(0.05);
    expect(shareWhere(results, wasDropped(3))).toBeGreaterThan(0.95);
    expect(new Set(results.map(({ cells }) => cells[2].games)).size).toBeGreaterThan(4);
    for (const [at, rate] of rates.entries()) expect(coverage(objectives(results, at), rate)).toBeGreaterThan(0.95);
    const gapsHold = ({ races: [{ standings }] }) =>
      standings.slice(1).every(({ cell, gap }) => {
        const exact = rates[cell - 1] - rates[standings[0].cell - 1];
        return gap.low <= exact && exact <= gap.high;
      });
    expect(shareWhere(results, gapsHold)).toBeGreaterThan(0.95);
  });
});

describe('over the 61 checkpoints up to a billion games', () => {
  /** Two cells that each win half of their games. Nobody can play so many, so each bucket's wins are drawn at once. */
  async function fakeRaces(count, judgeOf) {
    const { experiment } = await planFor({ ...lottery('1to500', '501to1000'), untilBest: true, n: 1e9 });
    const uniform = seedrandom.alea('1');
    const normal = () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform());
    return times(count, () => {
      const race = new Race(startOf([0, 1]), judgeOf(experiment), experiment);
      const tallies = times(2, () => ({ ...emptyTally(1), buckets: { 1: times(64, () => 0) } }));
      while (!race.isOver) {
        const games = checkpointAfter(race.state.looked);
        const [before, after] = [race.state.looked, games].map((count) => bucketSizes(count, 1));
        for (const tally of tallies) {
          const more = (bucket) => after[bucket] - before[bucket];
          const wins = tally.buckets[1].map(
            (won, at) => won + Math.round((more(at) + normal() * Math.sqrt(more(at))) / 2),
          );
          Object.assign(tally, { games, wins: [sum(wins)], buckets: { 1: wins } });
        }
        race.look((cell) => tallies[cell]);
      }
      return race.state.ending;
    });
  }
  const namesBest = (endings) => shareWhere(endings, (ending) => ending === 'best');

  test('one of two equals is named best in at most 5% of races', async () => {
    const share = namesBest(await fakeRaces(400, (experiment) => new Judge(experiment, SHARE, 1)));
    expect(share).toBeLessThanOrEqual(0.05);
  });

  test('which it would be in most, if each look took the whole risk', async () => {
    const share = namesBest(await fakeRaces(100, (experiment) => new Judge(experiment, SHARE, 1 / LOOKS)));
    expect(share).toBeGreaterThan(0.5);
  });
});

test('the risk has a part for every look that a race can take', () => {
  let checkpoints = 0;
  for (let games = 0; games < limits.gamesPerCell; games = checkpointAfter(games)) checkpoints++;
  expect(checkpoints + 1).toBeLessThanOrEqual(LOOKS);
});

test('a drop allows for every pair at first, and for every rival at the last', () => {
  const [first] = notBestP([1e-7], 30, 31);
  const [last] = notBestP([1e-7], 30, 2);
  expect([first / (1e-7 * LOOKS), last / (1e-7 * LOOKS)].map(Math.round)).toEqual([465, 30]);
});
