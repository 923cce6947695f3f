import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch, sim } from './sim.js';

/** Each player rolls once. It has draws and scores, for 1 to 8 players, and ends unless `endless` is set. */
export const HIGH_ROLL = `
import { defineGame, die, flag, integer } from 'dicesim';
export default defineGame({
  name: 'high-roll',
  unit: 'roll',
  rules: { players: integer(2, { min: 1, max: 8 }), sides: integer(6, { min: 2 }), endless: flag(false) },
  setup({ players, sides, endless }) {
    const dice = die(sides);
    return {
      players,
      start: () => ({}),
      step(_state, table) {
        const scores = Array.from({ length: players }, (_, seat) => table.roll(dice, seat));
        const best = scores.flatMap((score, seat) => (score === Math.max(...scores) ? [seat] : []));
        if (endless) return;
        if (players === 1 && scores[0] < 3) table.lose(scores);
        else if (best.length > 1) table.draw(best, scores);
        else table.win(best[0], scores);
      },
    };
  },
});`;

/** Runs a command in a new folder that holds `files`, and returns the run folder. */
export async function runFolder(args, files = {}) {
  const cwd = scratch();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const words = typeof args === 'string' ? args.split(' ') : args;
  const sampling = words[0] === 'run' ? ['--seed', '7', '--workers', '1'] : [];
  const { status, stderr } = await sim([...words, ...sampling, '--out', 'out'], { cwd });
  if (status !== 0) throw new Error(`sim ${words.join(' ')} ended with ${status}: ${stderr}`);
  return join(cwd, 'out');
}

/** The rows of a CSV file as objects by column. A quoted field keeps its quotes. */
export function csvRows(folder, name) {
  const [head, ...rows] = readFileSync(join(folder, name), 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/));
  return rows.map((row) => Object.fromEntries(head.map((column, at) => [column, row[at]])));
}
