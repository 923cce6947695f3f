import { ask } from '../../src/node/ask.js';
import { openJob } from '../../src/node/open-job.js';
import { ThisThread } from '../../src/sim/this-thread.js';

/** The checked plan of an experiment, a game's name or a file, with `flags` laid over it. */
export const planFor = async (what, flags = {}) => (await openJob(what, flags, {})).plan;

/** Plays an experiment on this thread and saves nothing, which is far cheaper than a process. */
export async function simulate(what, flags = {}, options = {}) {
  const job = await openJob(what, flags, options);
  const host = { ...job.host, openBackend: async () => new ThisThread(job.sources) };
  return (await ask('run', { ...job, host }, options)).result;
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
