/** The speed of a run through a queue beside that of the local pool, and what a job costs the coordinator. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { ask } from '../dist/node/ask.js';
import { openJob } from '../dist/node/open-job.js';
import { CellProgress } from '../dist/sim/cell-progress.js';
import { Runner } from '../dist/sim/runner.js';
import { hasRedis, RedisServer } from '../test/support/redis.js';

const MAIN = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const BATTLE = { strategies: ['defensive'], seed: 'bench' };
const GAMES_A_JOB = 1000;

/** Resolves when the worker is ready, to a function that stops it. */
async function startWorker(queue) {
  const child = spawn(process.execPath, [MAIN, 'worker', '--queue', queue], { stdio: ['ignore', 'ignore', 'pipe'] });
  const ended = once(child, 'close');
  let log = '';
  await new Promise((resolve, reject) => {
    child.stderr.on('data', (text) => {
      log += text;
      if (log.includes('Ready at')) resolve();
    });
    ended.then(() => reject(new Error(`The worker did not start: ${log}`)), reject);
  });
  return () => child.kill() && ended;
}

/** The time includes connecting, starting threads and tidying up. */
async function timedRun(n, queue) {
  const job = await openJob('battle', { ...BATTLE, n }, { queue });
  const started = performance.now();
  const { result } = await ask('run', job, {});
  return { seconds: (performance.now() - started) / 1000, cells: result.cells };
}

/** A short run is mostly warming up, so the speed is taken from the second half of a trial. */
async function gamesFor(seconds) {
  const samples = [];
  const signal = AbortSignal.timeout(Math.ceil(Math.max(2, seconds / 5) * 1000));
  const onProgress = ({ done }) => samples.push({ done, time: performance.now() / 1000 });
  await ask('run', await openJob('battle', { ...BATTLE, n: 1e12 }, {}), { signal, onProgress });
  const [middle, last] = [samples[samples.length >> 1], samples.at(-1)];
  return Math.max(GAMES_A_JOB, Math.round((seconds * (last.done - middle.done)) / (last.time - middle.time)));
}

async function cpuMilliseconds(server) {
  const info = await server.ask((redis) => redis.info('cpu'));
  const used = (kind) => Number(info.match(`used_cpu_${kind}:(.*)`)[1]) * 1000;
  const { user, system } = process.cpuUsage();
  return { coordinator: (user + system) / 1000, server: used('user') + used('sys') };
}

/** Plays many short jobs, and divides the CPU time of this process and of the server by their number. */
async function costOfJob(server, experiment, seconds) {
  const job = await openJob('battle', { ...BATTLE, ...experiment }, { queue: server.url });
  const runner = new Runner(() => job.host.openBackend(job.plan.game, job.sources));
  const backend = await runner.start();
  const play = backend.play.bind(backend);
  const done = { jobs: 0, chunks: 0 };
  backend.play = async (task) => {
    const result = await play(task);
    done.jobs++;
    done.chunks += result.played.length;
    return result;
  };
  const signal = AbortSignal.timeout(Math.ceil(seconds * 1000));
  const before = await cpuMilliseconds(server);
  while (!signal.aborted) {
    const cells = job.plan.cells.map((cell) => new CellProgress(cell, { first: 1, count: job.plan.experiment.n }));
    await runner.play(job.plan, cells, { signal, taskGames: GAMES_A_JOB });
  }
  const after = await cpuMilliseconds(server);
  await backend.close();
  const each = (side) => (after[side] - before[side]) / done.jobs;
  return {
    jobs: done.jobs,
    chunksPerJob: done.chunks / done.jobs,
    coordinatorMs: each('coordinator'),
    serverMs: each('server'),
  };
}

/** Undefined without redis-server. Takes about three times `seconds`, which is the length of each timed run. */
export async function measureCluster(seconds = 20) {
  if (!hasRedis) return undefined;
  const server = await RedisServer.start();
  let stopWorker;
  try {
    stopWorker = await startWorker(server.url);
    const games = await gamesFor(seconds);
    const local = await timedRun(games);
    const queued = await timedRun(games, server.url);
    if (!isDeepStrictEqual(queued.cells, local.cells)) throw new Error('The queue and the local pool disagree.');
    const costSeconds = Math.max(3, seconds / 4);
    const job = await costOfJob(server, { n: 1e12 }, costSeconds);
    const sweepJob = await costOfJob(server, { strategies: ['every'], opponents: ['every'], n: 20 }, costSeconds);
    return {
      ratio: local.seconds / queued.seconds,
      games,
      threads: availableParallelism(),
      localSeconds: local.seconds,
      queueSeconds: queued.seconds,
      coordinatorMsPerJob: job.coordinatorMs,
      job,
      sweepJob,
    };
  } finally {
    await stopWorker?.();
    await server.stop();
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  console.log((await measureCluster(Number(process.argv[2] ?? 20))) ?? 'redis-server is not installed.');
}
