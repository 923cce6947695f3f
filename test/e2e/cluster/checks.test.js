/** What a worker checks of a job, and a run of a result. */
import { Queue } from 'bullmq';
import { describe, expect, it } from 'vitest';
import { Address } from '../../../src/node/cluster/address.js';
import { Coordinator } from '../../../src/node/cluster/coordinator.js';
import { manifestOf, whyNotPlayed, whyNotServed } from '../../../src/node/cluster/manifest.js';
import { digestOf } from '../../../src/node/cluster/protocol.js';
import { whyNotResultOf } from '../../../src/node/cluster/result-check.js';
import { Roster } from '../../../src/node/cluster/roster.js';
import { liveRuns, PREFIX, RunKeys } from '../../../src/node/cluster/run-keys.js';
import { openJob } from '../../../src/node/open-job.js';
import { CellProgress } from '../../../src/sim/cell-progress.js';
import { Runner } from '../../../src/sim/runner.js';
import { TaskPlayer } from '../../../src/sim/task-player.js';
import { describeWithRedis, startServer, startWorker } from '../../support/cluster.js';
import { until } from '../../support/sim.js';

const { plan, sources } = await openJob('battle', { strategies: ['defensive'], seed: '1', n: 200 }, {});
const player = new TaskPlayer(sources);
const play = (task) => player.play(task, Infinity);
const chunk = {
  cell: 0,
  rules: plan.cells[0].rules,
  players: 2,
  strategies: plan.cells[0].lineup.map((at) => plan.strategies[at]),
};
const task = {
  stream: 1,
  game: 'battle',
  seed: '1',
  rng: 'xoshiro',
  swapSeats: false,
  maxSteps: 10_000,
  rowPlayers: 2,
  gamesPerCell: 200,
  prepared: {},
  chunks: [{ ...chunk, first: 101, count: 100 }],
};
const withChunk = (change) => ({ ...task, chunks: [{ ...task.chunks[0], ...change }] });
const worker = { id: 'a', name: 'box:1' };

describe('a worker', () => {
  it.each([
    [null, 'malformed'],
    [{ stream: 2 }, 'stream version 1, not stream version 2'],
    [{ ...task, code: 'process.exit()' }, 'malformed'],
    [{ ...task, game: './game.js' }, "no game or file './game.js'"],
    [{ ...task, game: 'constructor' }, 'no game or file'],
    [withChunk({ count: 0.5 }), 'chunks.0.count'],
    [withChunk({ strategies: [{ label: 'mine', source: 'abc' }] }), "no game or file 'abc'"],
    [withChunk({ strategies: [{ label: 'optimal', prepared: 'abc' }] }), "lacks the solved strategy 'optimal'"],
  ])('refuses job %#: $1', (job, cause) => {
    expect(whyNotPlayed(job, [])).toContain(cause);
  });

  it('names the version or the imported file that keeps it from a run', () => {
    const bundle = (id) => ({
      id,
      inputs: [
        { path: '/a/game.ts', sha256: 'same' },
        { path: '/a/deck.ts', sha256: id },
      ],
      hashes: [{ lf: 'same' }, { lf: id }],
    });
    const run = manifestOf('old', [bundle('old')]);
    expect(whyNotServed(run, [bundle('new'), bundle('old')])).toBeUndefined();
    expect(whyNotServed(run, [bundle('new')])).toContain('its deck.ts, which game.ts imports, differs');
    expect(whyNotServed({ ...run, stream: 7 }, [])).toContain('not stream version 7');
    expect(whyNotServed({ ...run, version: '0.0.1' }, [])).toContain('not 0.0.1');
  });
});

describe('a run', () => {
  const tally = (change) => {
    const [played] = play(task).played;
    return { milliseconds: 1, played: [{ ...played, tally: { ...played.tally, ...change } }] };
  };

  it('accepts the result of a task, also one that was cut short', () => {
    expect(whyNotResultOf(task, play(task))).toBeUndefined();
    expect(whyNotResultOf(task, play(withChunk({ count: 7 })))).toBeUndefined();
  });

  it.each([
    [{ played: 'all' }, 'played: '],
    [{ played: [], milliseconds: 1 }, 'no games'],
    [{ ...play(task), played: [...play(task).played, ...play(task).played] }, 'more chunks'],
    [{ played: [], milliseconds: 1, failure: { kind: 'fault', message: '', cell: 4 } }, 'a fault of another chunk'],
    [play(withChunk({ count: 101 })), '101 games for a chunk of 100'],
    [play(withChunk({ first: 1 })), 'games of another chunk'],
    [play(withChunk({ cell: 1 })), 'rows'],
    [tally({ draws: -1 }), 'draws'],
    [tally({ wins: [1, 2, 3] }), 'not for 2 players'],
    [tally({ wins: [100, 100] }), 'do not add up'],
    [tally({ lengthCounts: { 4: 99 } }), 'do not add up'],
  ])('refuses result %#: $1', (result, cause) => {
    expect(whyNotResultOf(task, result)).toContain(cause);
  });

  it('waits for a worker that served it and died, even if all that are left refuse it', () => {
    const notices = [];
    const roster = new Roster('the queue', (notice) => notices.push(notice));
    roster.greet({ id: 'b', name: 'box:2' }, 8, 'it has not loaded pig.ts.');
    roster.greet(worker, 4, undefined);
    roster.greet(worker, 4, undefined);
    expect(roster.threads).toBe(4);
    for (let beat = 0; beat < 20; beat++) expect(roster.beat()).toBeUndefined();
    expect(roster.threads).toBe(0);
    expect(notices).toEqual([
      'The worker box:2 cannot serve this run: it has not loaded pig.ts. The run goes on without it.',
      expect.stringContaining('No workers'),
    ]);
  });
});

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
