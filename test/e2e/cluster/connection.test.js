import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { inspect } from 'node:util';
import { describe, expect, it, onTestFinished } from 'vitest';
import { ask } from '../../../src/node/ask.js';
import { openJob } from '../../../src/node/open-job.js';
import { builtInGames } from '../../../src/strategies/catalogue.js';
import { csvOf, describeWithRedis, startRun, startServer, startWorker } from '../../support/cluster.js';
import { freePort } from '../../support/redis.js';
import { fromRoot, scratch, sim, simProcess, start } from '../../support/sim.js';

const SECRET = 'hunter2';

/** All that a program could print of the error of a run on this queue. */
async function failureAt(queue, game = 'goal') {
  const error = await ask('run', await openJob({ game }, {}, { queue }), { queue }).catch((thrown) => thrown);
  return inspect(error, { depth: null });
}

async function listen(onConnection) {
  const server = createServer((socket) => onConnection(socket.on('error', () => {}).resume())).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  return { server, url: `redis://:${SECRET}@127.0.0.1:${server.address().port}` };
}

describe('without a server', () => {
  it('a run and a worker fail with one line, and no folder is left', async () => {
    const port = await freePort();
    for (const command of ['run goal', 'worker']) {
      const { status, stderr, cwd } = await simProcess(`${command} --queue redis://:${SECRET}@127.0.0.1:${port}`);
      expect([status, readdirSync(cwd)]).toEqual([1, []]);
      expect(stderr).toBe(
        `Error: Cannot connect to the queue at redis://127.0.0.1:${port}: the connection was refused. Is the server running?\n`,
      );
    }
  });

  it('silence is an error, and Ctrl-C does not wait for it', async () => {
    const [first, second] = await Promise.all([1, 2].map(() => listen(() => {})));
    const failure = failureAt(first.url);
    const run = start(`run goal --queue ${second.url}`);
    await once(second.server, 'connection');
    run.child.kill('SIGINT');
    expect(await run.done).toMatchObject({ status: 130, stderr: 'Interrupted.\n' });
    expect(readdirSync(run.output.cwd)).toEqual([]);
    expect(await failure).toContain('no answer in 3 seconds');
  });

  it('an answer that quotes the password is shown without it', async () => {
    const { url } = await listen((socket) => socket.once('data', () => socket.end(`-ERR what is ${SECRET}\r\n`)));
    const failure = await failureAt(url);
    expect(failure).toContain('what is ***');
    expect(failure).not.toContain(SECRET);
  });

  it('a game given as an object is refused', async () => {
    const url = `redis://127.0.0.1:${await freePort()}`;
    expect(await failureAt(url, { ...builtInGames.goal })).toContain('cannot be played on a queue');
  });

  it('a worker refuses to start without a queue, or with a file that is no game or strategy', async () => {
    const cwd = scratch();
    writeFileSync(join(cwd, 'empty.ts'), 'export default 1;');
    const broken = await sim(`worker --queue redis://127.0.0.1:${await freePort()} --load empty.ts`, { cwd });
    expect(broken).toMatchObject({ status: 2, stderr: expect.stringMatching(/^Error: empty\.ts: /) });
    expect(await sim('worker')).toMatchObject({ status: 2, stderr: expect.stringContaining('SIM_QUEUE') });
  });

  it('an install without bullmq and ioredis runs locally, and gives the command that adds them', async () => {
    const root = scratch();
    for (const name of ['dist', 'package.json']) cpSync(fromRoot(name), join(root, name), { recursive: true });
    for (const name of Object.keys(JSON.parse(readFileSync(fromRoot('package.json'))).dependencies)) {
      mkdirSync(dirname(join(root, 'node_modules', name)), { recursive: true });
      symlinkSync(fromRoot('node_modules', name), join(root, 'node_modules', name), 'junction');
    }
    const run = (SIM_QUEUE) =>
      spawnSync(process.execPath, ['dist/cli/main.js', 'run', 'goal', '--n', '10', '--no-save'], {
        cwd: root,
        env: { SIM_QUEUE },
        encoding: 'utf8',
      });
    expect(run('').status).toBe(0);
    expect(run(`redis://127.0.0.1:${await freePort()}`)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('npm install bullmq@6 ioredis@6'),
    });
  });
});

describeWithRedis('a server with a password', () => {
  it('turns down a wrong one, a missing one, a database that it lacks, and a user who may not write', async () => {
    const server = await startServer({ password: SECRET });
    await server.ask((redis) => redis.acl('SETUSER', 'reader', 'on', `>${SECRET}`, '~*', '+@all', '-@write'));
    const at = `127.0.0.1:${server.port}`;
    for (const [url, cause] of [
      [`redis://:${SECRET}x@${at}`, 'the password is wrong'],
      [`redis://${at}`, 'it needs a password'],
      [`${server.url}/99`, 'DB index is out of range'],
      [`redis://reader:${SECRET}@${at}`, 'refused a command'],
    ]) {
      const failure = await failureAt(url);
      expect(failure).toContain(cause);
      expect(failure).not.toContain(SECRET);
    }
  });

  it('serves over TLS, and the password reaches no output and no file', async () => {
    const tls = { cert: join(scratch(), 'cert.pem'), key: join(scratch(), 'key.pem') };
    const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=queue';
    const names = ['-addext', 'subjectAltName=IP:127.0.0.1', '-out', tls.cert, '-keyout', tls.key];
    execFileSync('openssl', [...request.split(' '), ...names], { stdio: 'ignore' });
    const server = await startServer({ password: `${SECRET}/@#`, tls });
    expect(await failureAt(server.url)).toContain('NODE_EXTRA_CA_CERTS');

    const options = { env: { NODE_EXTRA_CA_CERTS: tls.cert } };
    const worker = await startWorker(server, [], options);
    const words = ['goal', '--n', '5000', '--seed', '1'];
    const run = startRun(words, server, options);
    expect(await csvOf(run)).toEqual(await csvOf(startRun(words)));
    const files = readdirSync(run.folder).map((name) => readFileSync(join(run.folder, name), 'utf8'));
    expect(JSON.stringify([run.output, worker.output, files])).not.toContain(SECRET);
  });
});
