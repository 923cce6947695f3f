import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ask } from '../../../src/node/ask.js';
import { openJob } from '../../../src/node/open-job.js';
import { csvOf, describeWithRedis, resumed, said, startRun, startServer, startWorker } from '../../support/cluster.js';
import { fromRoot, recordIn, scratch, sim, until } from '../../support/sim.js';

const PIG = fromRoot('examples/pig.ts');
const words = (text) => text.split(' ');

describeWithRedis('a cluster', () => {
  it('gives runs that share it the bytes of local runs, resumes and reproduces them, and keeps no keys', async () => {
    const server = await startServer();
    await Promise.all([1, 2].map(() => startWorker(server, ['--load', PIG])));
    const experiments = [
      words('battle --strategy defensive,counter --sweep dice=4..5 --precision 1% --seed a'),
      [
        PIG,
        ...words('--set target=30 --strategy optimal --opponent hold25 --swap-seats --n 5000 --games-csv --seed š'),
      ],
    ];
    const local = await Promise.all(experiments.map((each) => csvOf(startRun(each))));
    const runs = experiments.map((each) => startRun(each, server));
    expect(await Promise.all(runs.map(csvOf))).toEqual(local);
    expect(Object.keys(local[0])).toContain('comparisons.csv');
    expect(recordIn(runs[0].folder).cells.map((cell) => cell.stoppedBy)).toEqual(Array(4).fill('precision'));
    expect(await server.keys()).toEqual([]);

    const begun = startRun(experiments[1].with(experiments[1].indexOf('5000'), '1234'));
    await csvOf(begun);
    expect(await csvOf(resumed(begun.folder, '--n', '5000', '--queue', server.url))).toEqual(local[1]);
    // A finished run has no task to send.
    expect(await csvOf(resumed(begun.folder, '--queue', server.url))).toEqual(local[1]);
    const { stdout } = await sim(['reproduce', begun.folder], { env: { SIM_QUEUE: server.url } });
    expect(stdout).toContain('every count is the same, over 5,000 games');
    expect(await server.keys()).toEqual([]);
  });

  it('sums an objective as a local run does', async () => {
    const server = await startServer();
    await startWorker(server, []);
    const asked = words('battle --strategy defensive,random --minimize length --swap-seats --precision 0.03 --seed a');
    const local = await csvOf(startRun(asked));
    expect(await csvOf(startRun(asked, server))).toEqual(local);
    expect(local['summary.csv']).toContain('length,minimize');
  });

  it('says that it has no workers, counts those that come and go, and keeps no keys when cancelled', async () => {
    const server = await startServer();
    const [notices, stop] = [[], new AbortController()];
    let progress;
    const options = {
      queue: server.url,
      signal: stop.signal,
      onNotice: (notice) => notices.push(notice),
      onProgress: (latest) => {
        progress = latest;
      },
    };
    const run = ask('run', await openJob('goal', { n: 1e12, seed: '1' }, options), options);
    await until(() => notices.length > 0);
    expect(notices[0]).toContain(`No workers are serving this run at ${server.url}`);
    expect(progress).toMatchObject({ done: 0, workers: 0 });
    expect(await server.ask(async (redis) => redis.llen((await redis.keys('*:wait'))[0]))).toBe(2);

    const worker = await startWorker(server);
    await until(() => progress.workers === 1 && progress.done > 0);
    worker.child.kill('SIGINT');
    await until(() => progress.workers === 0);
    await worker.done;
    stop.abort();
    expect((await run).result.cells[0].stoppedBy).toBe('interrupt');
    expect(await server.keys()).toEqual([]);
  });

  it('names the file that its workers lack or hold another version of, and goes on if any has it', async () => {
    const server = await startServer();
    const [edited, moved, other] = [
      join(scratch(), 'pig.ts'),
      join(scratch(), 'renamed.ts'),
      join(scratch(), 'hog.ts'),
    ];
    writeFileSync(edited, readFileSync(PIG, 'utf8').replace('die(6)', 'die(8)'));
    writeFileSync(other, readFileSync(PIG, 'utf8').replace('die(6)', 'die(4)'));
    copyFileSync(PIG, moved);
    await startWorker(server, ['--load', edited]);
    const play = (file) => startRun([file, ...words('--strategy hold20 --n 3000 --seed 1')], server);
    const [differing, missing] = [play(PIG), play(other)];
    expect(await differing.done).toMatchObject({ status: 1, stderr: expect.stringContaining('its pig.ts differs') });
    expect(await missing.done).toMatchObject({ status: 1, stderr: expect.stringContaining('--load hog.ts') });
    expect(recordIn(differing.folder).cells[0].games).toBe(0);
    expect(await server.keys()).toEqual([]);

    const experiment = join(scratch(), 'experiment.yaml');
    writeFileSync(experiment, `game: ${JSON.stringify(moved)}\n`);
    const worker = await startWorker(server, ['--load', experiment]);
    const local = await csvOf(startRun([PIG, ...words('--strategy hold20 --n 3000 --seed 1')]));
    expect(await csvOf(resumed(differing.folder, '--queue', server.url))).toEqual(local);
    await said(worker, 'Left run');
  });

  it("reports a fault in a user's game with its line and its game number", async () => {
    const server = await startServer();
    const file = join(scratch(), 'faulty.ts');
    const fault = "if (state.turn === 23) throw new Error('Too greedy');";
    writeFileSync(file, readFileSync(PIG, 'utf8').replace('state.turn += face;', `$& ${fault}`));
    await startWorker(server, ['--load', file]);
    const run = ['run', file, ...words('--strategy hold20 --seed 1 --no-save --workers 1')];
    const [local, remote] = await Promise.all([sim(run), sim([...run, '--queue', server.url])]);
    expect(local.stderr).toMatch(/faulty\.ts:\d+: Error: Too greedy\nThis was game \d+/);
    expect(remote).toMatchObject({ status: 1, stderr: expect.stringContaining(local.stderr) });
  });
});
