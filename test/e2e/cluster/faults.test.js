import { expect, it } from 'vitest';
import {
  brakedPig,
  csvOf,
  describeWithRedis,
  resumed,
  said,
  savedGames,
  startRun,
  startServer,
  startWorker,
} from '../../support/cluster.js';
import { until } from '../../support/sim.js';

const pig = brakedPig();
let local;

const activeJobs = (server) =>
  server.ask(async (redis) => redis.llen((await redis.keys('dicesim:*:active'))[0] ?? 'none'));

/** A run that has saved some games and cannot finish until `pig.release()`. Each of its two workers holds a job. */
async function inMidRun() {
  local ??= await csvOf(startRun(pig.words));
  const server = await startServer();
  const workers = await Promise.all([1, 2].map(() => startWorker(server, ['--load', pig.file])));
  pig.brake();
  const run = startRun(pig.words, server);
  await until(async () => savedGames(run.folder) > 0 && (await activeJobs(server)) > 2);
  return { server, workers, run };
}

describeWithRedis('a run on a cluster gives the bytes of a local run', () => {
  it('when a worker is killed, another leaves, and a third joins', async () => {
    const { server, workers, run } = await inMidRun();
    workers[0].child.kill('SIGKILL');
    workers[1].child.kill('SIGTERM');
    expect((await workers[1].done).status).toBe(130);
    pig.release();
    await startWorker(server, ['--load', pig.file]);
    expect(await csvOf(run)).toEqual(local);
    expect(await server.keys()).toEqual([]);
  });

  it('when the coordinator is killed, and the run is resumed', async () => {
    const { server, run } = await inMidRun();
    run.child.kill('SIGKILL');
    await run.done;
    pig.release();
    expect(savedGames(run.folder)).toBeLessThan(60_000);
    expect(await csvOf(resumed(run.folder, '--queue', server.url))).toEqual(local);
    // The workers remove the dead run's keys when its lease ends.
    await until(async () => (await server.keys()).length === 0);
  });

  it('when the server comes back with old data, and then with none', async () => {
    const { server, run } = await inMidRun();
    const playsOn = async () => {
      const saved = savedGames(run.folder);
      await until(() => savedGames(run.folder) > saved);
    };
    await server.ask((redis) => redis.save());
    await playsOn();
    await server.kill();
    await said(run, 'Lost the queue');
    await server.restart();
    await said(run, 'is back');
    await playsOn();
    await server.kill();
    await server.restart({ withData: false });
    pig.release();
    expect(await csvOf(run)).toEqual(local);
    expect(await server.keys()).toEqual([]);
  });

  it('when it is cancelled, which leaves no keys, and finished locally', async () => {
    const { server, run } = await inMidRun();
    const queued = await server.ask(async (redis) => (await redis.keys('dicesim:*:job-*[0-9]')).length);
    expect(queued).toBeLessThanOrEqual(4);
    run.child.kill('SIGINT');
    expect((await run.done).status).toBe(130);
    await until(async () => (await server.keys()).length === 0);
    pig.release();
    expect(await csvOf(resumed(run.folder, '--workers', '1'))).toEqual(local);
  });

  it('when Ctrl-C comes with the server down, which holds up neither the run nor a worker', async () => {
    const { server, workers, run } = await inMidRun();
    await server.kill();
    for (const command of [run, ...workers]) {
      await said(command, 'Lost the queue');
      command.child.kill('SIGINT');
      const { status, stderr } = await command.done;
      expect({ status, last: stderr.trim().split('\n').at(-1) }).toEqual({
        status: 130,
        last: expect.not.stringMatching(/Error|^\s+at /),
      });
    }
    pig.release();
    expect(await csvOf(resumed(run.folder, '--workers', '1'))).toEqual(local);
  });
});
