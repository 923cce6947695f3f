import { die } from 'dicesim';
import { expect, test } from 'vitest';
import { times } from '../support/chance.js';
import { oneStepGame } from '../support/games.js';
import { csvFiles, scratch } from '../support/sim.js';
import { csvRows, runOnThreads, sum } from '../support/simulate.js';

async function filesOf(experiment) {
  const out = scratch();
  await runOnThreads({ seed: 1, ...experiment }, { out, gamesCsv: true, workers: 2, taskGames: 170 });
  return csvFiles(out);
}

test('games.csv has every game in order, and adds up to the other files', async () => {
  const files = await filesOf({ game: 'mud', sweep: { players: [2, 3] }, swapSeats: true, n: 1500 });
  const [games, summary, metrics] = ['games', 'summary', 'metrics'].map((name) => csvRows(files[`${name}.csv`]));
  expect(games.map(({ cell, game }) => `${cell} ${game}`)).toEqual(
    [1, 2].flatMap((cell) => times(1500, (index) => `${cell} ${index + 1}`)),
  );
  const column = (cell, name) => games.filter((row) => row.cell === cell).map((row) => row[name]);
  for (const { cell, wins, mean_length: meanLength } of summary) {
    expect(column(cell, 'winner').filter((winner) => winner === '1')).toHaveLength(Number(wins));
    expect(sum(column(cell, 'length').map(Number)) / 1500).toBeCloseTo(Number(meanLength), 9);
  }
  expect(metrics).toHaveLength(7 + 10);
  for (const { cell, metric, player, total } of metrics) {
    expect(sum(column(cell, player ? `${metric}_${player}` : metric).map(Number))).toBe(Number(total));
  }
  expect(new Set(column('1', 'hotRods_3'))).toEqual(new Set(['']));
});

test('games.csv tells teams, draws, losses and unfinished games apart', async () => {
  const d4 = die(4);
  const play = (table) =>
    [() => table.win([0, 2], [3, -1, 3]), () => table.draw([0, 1]), () => table.lose(), () => {}][table.roll(d4) - 1]();
  const [header, ...rows] = (await filesOf({ game: oneStepGame(3, play), maxSteps: 1, n: 50 }))['games.csv']
    .trimEnd()
    .split('\n');
  expect(header).toBe('cell,game,winner,length,outcome,drawn_among,scores');
  expect(new Set(rows.map((row) => row.replace(/^1,\d+,/, '')))).toEqual(
    new Set(['1 3,1,win,,3 -1 3', ',1,draw,1 2,', ',1,loss,,', ',1,unfinished,,']),
  );
});
