import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const fromRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const scratch = mkdtempSync(join(tmpdir(), 'dicesim-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

let compiled;

/** Games a second of the hand-written C. */
export function baseline(game, games) {
  if (compiled === undefined) {
    compiled = join(scratch, 'baseline');
    execFileSync('cc', ['-O3', '-march=native', fromRoot('bench/baseline.c'), '-o', compiled]);
  }
  return JSON.parse(execFileSync(compiled, [game, String(games)])).gamesPerSecond;
}

/** Games a second of a bare loop over a game's own step, which may also list the legal actions as dicesim must. */
export function throwaway(file, strategy = '', listsActions = false) {
  const words = [fromRoot('bench/throwaway.js'), fromRoot(file), '2', strategy, ...(listsActions ? ['--actions'] : [])];
  return JSON.parse(execFileSync(process.execPath, words)).gamesPerSecond;
}

/** The wall time of a whole Node process. */
export function node(words, dueStatus = 0) {
  const started = performance.now();
  const { status, stderr, output } = spawnSync(process.execPath, words, {
    cwd: fromRoot(''),
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
    env: { ...process.env, SIM_QUEUE: '' },
  });
  if (status !== dueStatus) throw new Error(`node ${words.join(' ')} failed: ${stderr}`);
  return { seconds: (performance.now() - started) / 1000, megabytes: Number(output[3]) / 1024 };
}

export const command = (line) => node([fromRoot('dist/cli/main.js'), ...line.split(' ')]);

/** Runs the real command with its files. `gamesPerSecond` is what it prints: threads' start and compiling included. */
export function sim(line, { memory = false } = {}) {
  const out = join(scratch, 'run');
  const preload = memory ? ['--import', new URL('peak-memory.js', import.meta.url).href] : [];
  const measured = node([...preload, fromRoot('dist/cli/main.js'), ...line.split(' '), '--out', out]);
  const { cells = [], timing } = JSON.parse(readFileSync(join(out, 'run.json'), 'utf8'));
  rmSync(out, { recursive: true });
  return { ...measured, gamesPerSecond: cells.reduce((sum, cell) => sum + (cell.games ?? 0), 0) / timing.seconds };
}

/** Takes both sides in turn, round after round, and returns the round with the median ratio. */
export function interleaved(rounds, ours, theirs) {
  const pairs = Array.from({ length: rounds }, () => {
    const reference = theirs();
    const value = ours();
    return { value, reference, ratio: value / reference };
  }).sort((a, b) => a.ratio - b.ratio);
  return { ...pairs[(rounds - 1) >> 1], range: [pairs[0].ratio, pairs.at(-1).ratio] };
}
