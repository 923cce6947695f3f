import { expect } from 'vitest';
import { ask } from '../../src/node/ask.js';
import { openJob } from '../../src/node/open-job.js';
import { ThisThread } from '../../src/sim/this-thread.js';

/** Compiling takes some hundredths of a second for each cell, which tests of many small cells cannot spare. */
const [MOST_CELLS_COMPILED, FEWEST_GAMES_COMPILED] = [12, 2000];

/** The checked plan of an experiment, a game's name or a file, with `flags` laid over it. */
export const planFor = async (what, flags = {}) => (await openJob(what, flags, {})).plan;

async function playHere(what, flags, options, kind = 'run') {
  const job = await openJob(what, flags, options);
  const host = { ...job.host, openBackend: async () => new ThisThread(job.sources) };
  return (await ask(kind, { ...job, host }, options)).result;
}

/** What `sim tune` does, on this thread. */
export const tuneHere = (what, flags = {}, options = {}) => playHere(what, { ...flags, tuning: true }, options, 'tune');

/**
 * Plays an experiment on this thread and saves nothing, which is far cheaper than a process. Unless it names an
 * engine, it is played on both where it compiles, so that every test of figures holds for both.
 */
export async function simulate(what, flags = {}, options = {}) {
  if (what.engine || flags.engine || Object.keys(options).length > 0) return playHere(what, flags, options);
  const plain = await playHere(what, { ...flags, engine: 'plain' }, options);
  if (plain.cells.length > MOST_CELLS_COMPILED || plain.experiment.n < FEWEST_GAMES_COMPILED) return plain;
  const compiled = await playHere(what, { ...flags, seed: plain.seed, engine: 'compiled' }, options).catch((error) => {
    if (!error.message.includes('cannot be compiled') || error.message.includes('the compiler failed')) throw error;
  });
  if (compiled) expect({ ...compiled, experiment: plain.experiment }).toEqual(plain);
  return plain;
}

/** What `sim run` does, with its folder, but in this process. End-to-end tests get threads for several `workers`. */
export const runOnThreads = async (what, options) => ask('run', await openJob(what, {}, options), options);

/** A run that is interrupted with its first games in. Its worker never answers again, so no machine can finish it. */
export async function interruptedRun(what, options) {
  const job = await openJob(what, {}, options);
  const backend = new ThisThread(job.sources);
  const play = backend.play.bind(backend);
  let tasks = 0;
  backend.play = (task) => (tasks++ < 2 ? play(task) : new Promise(() => {}));
  const stop = new AbortController();
  const stopping = { taskGames: 100, signal: stop.signal, onProgress: ({ done }) => done > 0 && stop.abort() };
  return ask('run', { ...job, host: { ...job.host, openBackend: async () => backend } }, { ...options, ...stopping });
}

/** The rows of a CSV text without quoted fields, as objects. */
export function csvRows(text) {
  const [header, ...rows] = text.trimEnd().split('\n');
  const columns = header.split(',');
  return rows.map((row) => Object.fromEntries(row.split(',').map((field, at) => [columns[at], field])));
}

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
