import { describe, expect, test } from 'vitest';
import { specsOf } from '../../src/experiment/experiment.js';
import { taskSettings } from '../../src/experiment/resolved.js';
import { integer } from '../../src/node/index.js';
import { openJob } from '../../src/node/open-job.js';
import { CellPlayers } from '../../src/sim/cell-players.js';
import { CompiledPlayer } from '../../src/sim/compiled-player.js';
import { Recent } from '../../src/sim/recent.js';
import { simulate } from '../support/simulate.js';

/** One task with 300 games of every cell. `play` gives each cell's player with its games. */
async function setUp(experiment) {
  const { plan, sources } = await openJob({ seed: 'cells', ...experiment }, {}, {});
  const chunks = plan.cells.map((each, cell) => ({
    ...each,
    cell,
    strategies: specsOf(plan, each),
    first: 8,
    count: 300,
  }));
  const task = { game: plan.game, ...taskSettings(plan.experiment), gamesPerCell: 300, prepared: {}, chunks };
  const players = new CellPlayers(sources);
  const play = (change) => {
    const changed = { ...task, ...change };
    return changed.chunks.map((chunk) => {
      const { player } = players.of(changed, chunk);
      return { player, games: player.play(chunk, Infinity, { cell: 1, players: chunk.players }) };
    });
  };
  return { chunks, players, play };
}

const gamesOf = (played) => played.map(({ games }) => games);

describe('cells that differ only in fixed actions', () => {
  test.each([
    ['against each other', { opponents: ['every'] }, 1],
    ['with swapped seats', { opponents: ['every'], swapSeats: true }, 1],
    ['against other strategies', { opponents: ['random', 'comeback'], swapSeats: true }, 2],
    ['under several rules', { opponents: ['random'], sweep: { pointsToWin: [1, 4] } }, 2],
  ])('share a machine %s, and give the plain games', async (_, more, machines) => {
    const { players, play } = await setUp({
      game: 'battle',
      rules: { dice: 2 },
      strategies: ['every'],
      maxSteps: 30,
      ...more,
    });
    const compiled = play({ engine: 'compiled' });
    expect(players.warnings).toEqual([]);
    expect(compiled.every(({ player }) => player instanceof CompiledPlayer)).toBe(true);
    expect(new Set(compiled.map(({ player }) => player.machine)).size).toBe(machines);
    expect(gamesOf(compiled)).toEqual(gamesOf(play({ engine: 'plain' })));
  });
});

test('a cell that was too small to compile is compiled once it has many games to come', async () => {
  const { play } = await setUp({ game: 'mud' });
  const [before, after] = [300, 1e9].map((gamesPerCell) => play({ gamesPerCell })[0]);
  expect([before, after].map(({ player }) => player instanceof CompiledPlayer)).toEqual([false, true]);
  expect(after.games).toEqual(before.games);
});

test("no cell's counts spill into the next", async () => {
  const { chunks, play } = await setUp({ game: 'mud', sweep: { players: [2, 3], target: [5, 300, 20] } });
  const alone = await Promise.all(chunks.map(({ rules }) => setUp({ game: 'mud', rules })));
  expect(gamesOf(play())).toEqual(alone.flatMap((each) => gamesOf(each.play())));
});

test('what keeps coming back is kept, and a long sweep is not', () => {
  const recent = new Recent(2, 10);
  const madeOf = (keys) => keys.filter((key) => recent.get(String(key), () => keys) === keys).length;
  const upTo = (count) => [...Array(count).keys()];
  expect([1, 2, 3].map(() => madeOf(upTo(8)))).toEqual([8, expect.any(Number), 0]);
  madeOf(upTo(100));
  expect(madeOf(upTo(100))).toBe(100);
});

test('a late cell of a sweep of small ones is still checked for what it keeps between games', async () => {
  const setup = ({ level }) => {
    let games = 0;
    return { players: 1, start: () => ({ game: level === 50 ? games++ : 0 }), step: (_, table) => table.win(0) };
  };
  const game = { name: 'leaky', rules: { level: integer(1) }, setup };
  await expect(simulate({ game, n: 100, sweep: { level: '1..50' } })).rejects.toThrow(/went differently/);
});
