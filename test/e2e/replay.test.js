import { expect, test } from 'vitest';
import { replayed } from '../support/replay.js';
import { csvFiles, recordIn, scratch, sim, simJson } from '../support/sim.js';
import { csvRows, runOnThreads } from '../support/simulate.js';

async function recorded(experiment) {
  const out = scratch();
  await runOnThreads({ seed: 'replay', ...experiment }, { out, gamesCsv: true, workers: 1 });
  return out;
}

test.each([
  { game: 'goal', variants: { usual: {}, craps: { preset: 'craps' } } },
  { game: 'battle', strategies: ['comeback', 'uniform'], swapSeats: true, maxSteps: 5 },
  { game: 'mud', sweep: { players: [2, 3] }, rules: { target: 30 }, swapSeats: true, rng: 'alea' },
])('every replayed game of $game ends as it did in the run', async (experiment) => {
  const out = await recorded({ ...experiment, n: 20 });
  const rows = csvRows(csvFiles(out)['games.csv']);
  expect(rows).toHaveLength(40);
  for (const row of rows) {
    const { winner, length, outcome, steps } = await replayed(out, row.game, {}, row.cell);
    expect(row).toMatchObject({ winner: `${winner ?? ''}`, length: `${length}`, outcome });
    expect(steps).toHaveLength(length);
  }
});

test('the longest and the shortest game are found from the record', async () => {
  const out = await recorded({ game: 'goal', sweep: { dice: [3, 4] }, n: 3000 });
  const { length, longest } = recordIn(out).cells[1];
  expect(await simJson(['replay', out, 'longest', '--cell', '2'])).toMatchObject({
    number: longest.game,
    length: length.max,
  });
  expect(await replayed(out, 'Shortest')).toMatchObject({ length: 1 });
  await expect(replayed(out, 1, {}, 3)).rejects.toThrow('There is no cell 3');
  await expect(replayed(out, 1, { seed: '5' })).rejects.toThrow('A run folder fixes');
});

test('any game is told at once, with its faces and their total', async () => {
  const { status, stdout } = await sim('replay goal 1e12 --seed 42');
  const [, faces, story] = /rolls 4d6: ((?:\d ){3}\d).*\n(.*)/.exec(stdout);
  expect(status).toBe(0);
  expect(story).toContain(String(faces.split(' ').reduce((total, face) => total + Number(face), 0)));
});
