import { defineGame, definePlay, die, integer } from 'dicesim';
import { describe, expect, test } from 'vitest';
import { seatEdge } from '../../src/analysis/compare/seats.js';
import { exact } from '../../src/node/index.js';
import { presenterOf } from '../../src/report/presenters/presenters.js';
import { terminalSummary } from '../../src/report/terminal/summary.js';
import { shareWhere, underSeeds } from '../support/seeds.js';
import { fromRoot } from '../support/sim.js';
import { simulate } from '../support/simulate.js';

const printed = (result) => terminalSummary(result, { games: 0, seconds: 1, workers: 1, files: [] });
const allLose = (rules, sweep) => ({ game: fromRoot('test/faults/all-lose.js'), rules, sweep });

/** A lot decides the winner, and seat 1 holds `extra` more tickets than the others' ten each. */
const raffle = defineGame({
  name: 'raffle',
  rules: { players: integer(2), extra: integer(0), together: integer(0) },
  setup({ players, extra, together }) {
    const lot = die(10 * players + extra);
    return definePlay({
      players,
      start: () => ({}),
      actions: ['wait', 'hope'],
      step(_, table) {
        table.ask(0);
        const ticket = table.roll(lot) - 1;
        if (!together) table.win(ticket < 10 * players ? ticket % players : 0);
        else if (ticket < 10) table.win([...Array(players).keys()]);
        else table.lose();
      },
    });
  },
});
const bySize = (rules, more) => ({ game: raffle, rules, sweep: { players: [2, 3, 4] }, n: 5000, seed: 1, ...more });

describe('the fairest rules', () => {
  test('give the seats equal shares, however many games all lose', async () => {
    const { finding } = await exact(allLose({ bust: 5 }, { edge: [0, 1, 2, 3, 4, 5] }));
    expect(finding).toMatch(/fairest is edge=0, with a seat edge .* of 0\.0000 points\.$/);
  });

  test('are not those under which nobody wins', async () => {
    const { finding } = await exact(allLose({ edge: 1 }, { bust: [0, 5, 10] }));
    expect(finding).toMatch(/fairest is bust=5, .* of 10\.0000 points\.$/);
  });

  test('are named from a sample only where it can tell', async () => {
    const run = async (n) => (await simulate({ ...allLose({ bust: 5 }, { edge: [0, 1, 5] }), n, seed: 1 })).finding;
    expect(await run(200)).toMatch(/looks fairest, .*, but cannot be told from edge=[01]\.$/);
    expect(await run(20_000)).toMatch(/fairest is edge=0, .* of at most/);
  });
});

describe('over tables of several sizes', () => {
  test('seat edges are reported, and shares are not compared', async () => {
    const result = await simulate(bySize({ extra: 5 }));
    result.cells.forEach((cell, at) => {
      const { low, high } = seatEdge(cell, 0.95);
      expect([low < 5 / (25 + 10 * at), 5 / (25 + 10 * at) < high]).toEqual([true, true]);
    });
    expect(result.finding).toMatch(/^The seat edge /);
    expect(printed(result)).toContain('Seat edge');
    expect(printed(result)).not.toMatch(/gap|higher|lower|Rank/);
    expect(presenterOf(result).charts()[0].title).toBe('How fair the seats are');
  });

  test('a team that wins together has no edges', async () => {
    const { finding } = await exact({ game: raffle, rules: { together: 1 }, sweep: { players: [1, 2] } });
    expect(finding).toBe('The team wins 100.0000% with players=1 and 50.0000% with players=2.');
  });

  test('a round robin of a team is warned of', async () => {
    const { warnings } = await exact({
      game: raffle,
      rules: { together: 1 },
      strategies: ['wait', 'hope'],
      roundRobin: true,
    });
    expect(warnings.join()).toContain('win or lose together');
  });

  test("a strategy is set beside its own table's mean", async () => {
    const result = await simulate(bySize({}, { strategies: ['wait'], opponents: ['hope'] }));
    expect(result.finding).toMatch(/^wait takes .* with players=4 \(the table's mean is 25\.0%\)\.$/);
    expect(printed(result)).not.toMatch(/gap|higher|lower|Rank/);
  });

  test('luck is taken for an edge under 5% of seeds or fewer', async () => {
    const results = await underSeeds(400, bySize({}, { sweep: { players: [2, 8] }, n: 300 }));
    expect(shareWhere(results, ({ cells }) => seatEdge(cells[1], 0.95).low > 0)).toBeLessThan(0.05);
    expect(shareWhere(results, ({ finding }) => finding.endsWith('no seat has a clear edge.'))).toBeGreaterThan(0.95);
  });
});
