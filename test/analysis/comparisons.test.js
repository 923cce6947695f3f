import { die } from 'dicesim';
import { describe, expect, test } from 'vitest';
import { runResult } from '../../src/analysis/run.js';
import { cellResult } from '../../src/analysis/sampled/cell-result.js';
import { terminalSummary } from '../../src/report/terminal/summary.js';
import { worded } from '../../src/report/words/worded.js';
import { emptyTally } from '../../src/sim/tally/tally.js';
import { holm } from '../../src/stats/holm.js';
import { lottery, oneStepGame } from '../support/games.js';
import { planFor, simulate } from '../support/simulate.js';

const run = (experiment) => simulate({ game: 'battle', n: 3000, seed: 1, ...experiment });
const pairs = ({ comparisons }) => comparisons.map(({ cell, baseline }) => `${cell}-${baseline}`).join(' ');
const printed = (result) => terminalSummary(result, { games: 0, seconds: 1, workers: 1, files: [] });

describe('cells are compared', () => {
  test('with the first strategy, and the leader with every rival', async () => {
    const result = await run(lottery('1to300', '1to100', '1to600', '1to400'));
    expect(result.comparisons.map(({ cell, baseline, kind, verdict }) => [cell, baseline, kind, verdict])).toEqual([
      [2, 1, 'baseline', 'worse'],
      [3, 1, 'both', 'better'],
      [4, 1, 'baseline', 'better'],
      [3, 2, 'leader', 'better'],
      [3, 4, 'leader', 'better'],
    ]);
    for (const { cell, baseline, difference } of result.comparisons) {
      expect(difference.value).toBeCloseTo(
        (result.cells[cell - 1].wins[0] - result.cells[baseline - 1].wins[0]) / 3000,
        12,
      );
    }
    expect(result.groups).toEqual([{ differsIn: 'strategy', ranking: [3, 4, 1, 2], tiedWithLeader: [] }]);
    expect(result.finding).toMatch(/^1to600 is best.*ahead of 1to400/);
    expect(printed(result).trimEnd().split('\n').at(-1)).toBe(result.finding);
  });

  test('only under the same rules and opponent, with one correction over the whole run', async () => {
    const result = await run({
      strategies: ['defensive', 'turtle'],
      opponents: ['random', 'balanced'],
      sweep: { pointsToWin: [2, 3] },
      n: 1000,
    });
    expect(pairs(result)).toBe('2-1 4-3 6-5 8-7');
    expect(result.comparisons.map(({ pHolm }) => pHolm)).toEqual(holm(result.comparisons.map(({ p }) => p)));
  });

  test('with a correction for every pair of a group, as any of them might have held the leader', async () => {
    const { comparisons } = await run(lottery('1to500', '1to490', '1to480', '1to470', '1to460'));
    const least = comparisons.reduce((a, b) => (b.p < a.p ? b : a));
    expect([comparisons.length, least.pHolm / least.p]).toEqual([4, expect.closeTo(10, 9)]);
  });

  test('by rules when there is one strategy', async () => {
    const result = await run({
      strategies: ['blitz'],
      opponents: ['random', 'turtle'],
      sweep: { pointsToWin: [1, 3] },
    });
    expect([pairs(result), result.groups[0].differsIn]).toEqual(['3-1 4-2', 'rules']);
    expect(result.comparisons.map(({ verdict }) => verdict)).toEqual(['better', 'worse']);
  });

  test('by opponent when no opponent plays under two rule sets', async () => {
    const { groups } = await run({ opponents: ['every'], sweep: { dice: [1, 2] }, n: 100 });
    expect(groups.map(({ differsIn, ranking }) => [differsIn, ranking.length])).toEqual([
      ['opponent', 4],
      ['opponent', 10],
    ]);
  });

  test('by share, where there are draws', async () => {
    const d10 = die(10);
    const play = (table) => {
      if (table.ask(0) === 'safe') table.draw();
      else table.win(table.roll(d10) <= 3 ? 0 : 1);
    };
    const result = await run({
      game: oneStepGame(2, play, { actions: ['bold', 'safe'] }),
      strategies: ['bold', 'safe'],
    });
    expect(result.finding).toMatch(/^safe is best/);
    expect(result.comparisons[0].difference.value).toBeCloseTo(0.5 - result.cells[0].winRate.value, 12);
  });
});

test('the answer says where each strategy is best, when that depends on the setting', async () => {
  const { finding } = await run({ strategies: ['blitz', 'defensive'], opponents: ['random', 'turtle'] });
  expect(finding).toBe('It depends on the setting: blitz is best against random and defensive is best against turtle.');
});

describe('no strategy is called best', () => {
  test('if a rival cannot be told from it', async () => {
    const result = await run({ strategies: ['aggressive', 'blitz', '4/0/0/3'] });
    expect(result.comparisons.at(-1)).toMatchObject({ difference: { value: 0 }, p: 1, verdict: 'no clear difference' });
    expect(result.finding).toMatch(/^blitz leads .* cannot be told from 4\/0\/0\/3\.$/);
  });

  test('if unfinished games could reverse its lead', async () => {
    const d10 = die(10);
    const play = (table) => {
      const [action, face] = [table.ask(0), table.roll(d10)];
      if (face <= (action === 'quick' ? 5 : 3)) table.win(0);
      else if (face > 7 || action === 'quick') table.lose();
    };
    const game = oneStepGame(1, play, { actions: ['quick', 'slow'] });
    const result = await run({ game, strategies: ['quick', 'slow'], maxSteps: 1 });
    expect(result.comparisons[0].pHolm).toBeLessThan(1e-9);
    expect([result.comparisons[0].verdict, result.groups[0].tiedWithLeader]).toEqual(['undecided', [2]]);
    expect(result.finding).toMatch(/cannot be told from slow while so many games are unfinished\.$/);
  });

  test('if no game finished', async () => {
    expect((await run({ strategies: ['blitz', 'turtle'], maxSteps: 2 })).finding).toBe(
      'No game finished, so there is no answer.',
    );
  });

  test.each([false, true])('if an interruption left a cell unplayed (round robin: %s)', async (roundRobin) => {
    const experiment = { game: 'battle', strategies: ['turtle', 'balanced', 'blitz'], roundRobin };
    const { cells } = await run(experiment);
    cells[2] = cellResult(cells[2], { tally: emptyTally(2), stoppedBy: 'interrupt', checkpoints: [] }, 0.95);
    const result = worded(runResult(await planFor(experiment), cells));
    const noun = roundRobin ? 'match-ups' : 'strategies';
    expect(result.finding).toBe(`There is no answer yet: the run stopped with 1 of 3 ${noun} not begun.`);
    expect(printed(result)).not.toMatch(/NaN|undefined/);
  });
});

describe('a round robin', () => {
  test('plays each pair once in both seats, ranks by mean share and finds the cycle', async () => {
    const beaten = { rock: ['scissors', 'leaf'], paper: ['rock', 'leaf'], scissors: ['paper', 'leaf'], leaf: [] };
    const strategies = ['leaf', 'rock', 'paper', 'scissors'];
    const play = (table) => {
      const [one, two] = table.askAll();
      table.win(beaten[one].includes(two) ? 0 : 1);
    };
    const result = await run({
      game: oneStepGame(2, play, { actions: strategies }),
      strategies,
      roundRobin: true,
      n: 100,
    });
    expect(result.cells.map((cell) => cell.seatWins)).toEqual(Array(6).fill([50, 50]));
    const [{ ranking, cycles }] = result.roundRobins;
    expect(ranking.map(({ strategy, share, beats, losesTo }) => [strategy, share.value, beats, losesTo])).toEqual([
      ['rock', 2 / 3, 2, 1],
      ['paper', 2 / 3, 2, 1],
      ['scissors', 2 / 3, 2, 1],
      ['leaf', 0, 0, 3],
    ]);
    expect(cycles).toEqual([['rock', 'scissors', 'paper']]);
    expect(result.finding).toContain('rock beats scissors beats paper beats rock');
    expect(printed(result)).toMatch(/^rock +- +0\.0% +100\.0% +100\.0%$/m);
  });

  test('is held under each rule set', async () => {
    const result = await run({ strategies: ['blitz', 'turtle'], roundRobin: true, sweep: { pointsToWin: [1, 2] } });
    expect(result.finding).toBe('turtle beats every rival under each of the 2 rule sets.');
  });

  test('names a strategy that beats every rival, and no winner between equals', async () => {
    const result = await run({ strategies: ['blitz', '4/0/0/3', 'turtle'], roundRobin: true });
    expect(result.roundRobins[0].matchups.map(({ verdict }) => verdict)).toEqual([
      'no clear difference',
      'worse',
      'worse',
    ]);
    expect(result.finding).toMatch(/^turtle beats every rival/);
  });
});
