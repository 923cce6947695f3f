import { Queue } from 'bullmq';
import { expect, it } from 'vitest';
import { Address } from '../../../src/node/cluster/address.js';
import { Coordinator } from '../../../src/node/cluster/coordinator.js';
import { digestOf } from '../../../src/node/cluster/protocol.js';
import { liveRuns, PREFIX, RunKeys } from '../../../src/node/cluster/run-keys.js';
import { CellProgress } from '../../../src/sim/cell-progress.js';
import { Runner } from '../../../src/sim/runner.js';
import { describeWithRedis, startServer, startWorker } from '../../support/cluster.js';
import { until } from '../../support/sim.js';
import { plan, play, task, withChunk, worker } from '../../support/task.js';

/** Calls `use` with a coordinator, and with its queue and keys as a worker sees them. */
async function withRun(use) {
  const server = await startServer();
  const coordinator = await Coordinator.open(new Address(server.url), plan.game, [], () => {});
  await server.ask(async (redis) => {
    const [id] = await liveRuns(redis);
    const [keys, queue] = [new RunKeys(redis, id), new Queue(id, { connection: redis, prefix: PREFIX })];
    const jobs = (count) => until(async () => (await queue.count()) === count && queue.getWaiting());
    const answer = ({ name, data }, result = play(data)) =>
      keys.post(JSON.stringify({ kind: 'played', worker, task: name, digest: digestOf(data), result }));
    await use({ server, redis, coordinator, keys, jobs, answer }).finally(() => coordinator.close());
  });
}

describeWithRedis('on a queue', () => {
  it('a chunk that is delivered twice counts once, and noise is ignored', () =>
    withRun(async ({ coordinator, keys, jobs, answer }) => {
      const cell = new CellProgress(plan.cells[0], { first: 1, count: plan.experiment.n });
      const playing = new Runner(async () => coordinator).play(plan, [cell], { taskGames: 100 });
      const [first, second] = await jobs(2);
      for (const noise of ['{', '{"kind":"played"}']) await keys.post(noise);
      for (const job of [first, first, second, second]) await answer(job);
      await playing;
      expect(cell.played.tally).toEqual(play(withChunk({ first: 1, count: 200 })).played[0].tally);
    }));

  it('a result that does not fit, or is of a job that was altered, is an error', () =>
    withRun(async ({ coordinator, jobs, answer }) => {
      const failures = [task, task].map((each) => coordinator.play(each).catch((error) => error.message));
      const [first, second] = await jobs(2);
      await answer(first, play(withChunk({ count: 101 })));
      await answer({ name: second.name, data: { ...second.data, seed: '2' } });
      expect(await Promise.all(failures)).toEqual([
        expect.stringMatching(/^The worker box:1 .*101 games for a chunk of 100/),
        expect.stringContaining('it played something else than was sent'),
      ]);
    }));

  it('a run that ends removes what a dead run has left, and nothing else', () =>
    withRun(async ({ redis, coordinator }) => {
      await redis.sadd('dicesim:runs', 'dead', 'alive');
      await redis.mset('dicesim:dead:job-1', '', 'dicesim:alive:lease', '', 'other', '');
      await coordinator.close();
      expect((await redis.keys('*')).sort()).toEqual(['dicesim:alive:lease', 'dicesim:runs', 'other']);
      expect(await redis.smembers('dicesim:runs')).toEqual(['alive']);
    }));

  it('a worker turns down bad jobs and plays on; a solved strategy is sent once, and again if it is lost', () =>
    withRun(async ({ server, redis, coordinator, jobs }) => {
      const oneGame = withChunk({ count: 1 });
      const large = { ...oneGame, prepared: { table: 'x'.repeat(2e6) } };
      const results = [large, large, large].map((each) => coordinator.play(each));
      expect(JSON.stringify((await jobs(3)).map((job) => job.data)).length).toBeLessThan(5000);
      const stored = await redis.keys('*:prepared:*');
      expect(stored).toHaveLength(1);
      await redis.del(stored);
      const altered = coordinator.play({ ...oneGame, prepared: { other: [1] } }).catch((error) => error.message);
      await jobs(4);
      await redis.set((await redis.keys('*:prepared:*'))[0], '[2]');

      await startWorker(server);
      for (const { played } of await Promise.all(results)) expect(played).toEqual(play(oneGame).played);
      expect(await altered).toContain('does not match its hash');
      await expect(coordinator.play({ ...task, stream: 2 })).rejects.toThrow('not stream version 2');
      await expect(coordinator.play({ ...task, seed: 1 })).rejects.toThrow('the job is malformed (seed: ');
      expect((await coordinator.play(oneGame)).played).toEqual(play(oneGame).played);
    }));
});
