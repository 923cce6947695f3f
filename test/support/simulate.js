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

/** What `sim run` does, with its worker threads and its folder, but in this process. */
export const runOnThreads = async (what, options) => ask('run', await openJob(what, {}, options), options);

/** The rows of a CSV text without quoted fields, as objects. */
export function csvRows(text) {
  const [header, ...rows] = text.trimEnd().split('\n');
  const columns = header.split(',');
  return rows.map((row) => Object.fromEntries(row.split(',').map((field, at) => [columns[at], field])));
}

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
