import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exact, solve } from 'dicesim';
import { describe, expect, test } from 'vitest';
import { explain } from '../../src/cli/explain.js';
import { parse } from '../../src/cli/parse.js';
import { RunError } from '../../src/engine/errors.js';
import { reproduceRun, resumeRun, rewriteOutputs } from '../../src/node/reopen.js';
import { csvFiles, fromRoot, MAIN, recordIn, scratch, sim, start, until } from '../support/sim.js';
import { interruptedRun, runOnThreads } from '../support/simulate.js';

const quiet = { workers: 1 };

async function interrupted(experiment, options) {
  const { result } = await interruptedRun(experiment, options);
  expect(result.complete).toBe(false);
  return result;
}

describe('a game that reads a file, which then changes', () => {
  function race() {
    const root = scratch();
    cpSync(fromRoot('test/faults/data-file'), root, { recursive: true });
    const setTarget = (target) => writeFileSync(join(root, 'target.json'), JSON.stringify({ target }));
    return { game: join(root, 'race.js'), out: join(root, 'run'), setTarget };
  }

  test.each([5, 1000, 70_000])('is not resumed from %i games until the file is back', async (n) => {
    const { game, out, setTarget } = race();
    await runOnThreads({ game, n, seed: 1 }, { ...quiet, out });
    const before = csvFiles(out);
    setTarget(n === 5 ? 40 : 31);
    for (const force of [false, true])
      await expect(resumeRun(out, 2 * n, { ...quiet, force })).rejects.toThrow('saved games now go differently');
    expect(csvFiles(out)).toEqual(before);
    setTarget(30);
    expect((await resumeRun(out, 2 * n, quiet)).effort.games).toBe(n);
  });

  test('is not continued by giving the same command again', async () => {
    const { game, out, setTarget } = race();
    await interrupted({ game, n: 1e5, seed: 1 }, { out });
    setTarget(60);
    await expect(runOnThreads({ game, n: 1e5, seed: 1 }, { ...quiet, out })).rejects.toThrow('go differently');
  });
});

describe('games.csv', () => {
  const experiment = { game: 'goal', sweep: { dice: [4, 5] }, n: 20_000, seed: 1 };
  const rows = (out) => readFileSync(join(out, 'games.csv'), 'utf8');
  const whole = async (n) => {
    const out = scratch();
    await runOnThreads({ ...experiment, n }, { ...quiet, out, gamesCsv: true });
    return out;
  };

  test('outlives the same command without its flag, finished or not', async () => {
    const [out, other] = [await whole(20_000), scratch()];
    const due = rows(out);
    await runOnThreads(experiment, { ...quiet, out });
    const { cells } = await interrupted(experiment, { out: other, gamesCsv: true });
    const { effort } = await runOnThreads(experiment, { ...quiet, out: other });
    expect([rows(out) === due, rows(other) === due, effort.games]).toEqual([true, true, 40_000 - cells[0].games]);
  });

  test('is whole after its parts were given Windows line endings', async () => {
    const out = scratch();
    await interrupted(experiment, { out, gamesCsv: true });
    const part = join(out, '.games', '1.csv');
    writeFileSync(part, readFileSync(part, 'utf8').replaceAll('\n', '\r\n'));
    await resumeRun(out, undefined, quiet);
    expect(rows(out) === rows(await whole(20_000))).toBe(true);
  });

  test('is not extended from rows that were edited to the same size', async () => {
    const out = await whole(50);
    writeFileSync(join(out, 'games.csv'), rows(out).replace(',win,', ',won,'));
    await resumeRun(out, 60, quiet);
    expect(rows(out)).toBe(rows(await whole(60)));
  });
});

describe.each([
  ['exact', exact, { game: 'mud', sweep: { target: '20..24' } }],
  ['solve', solve, { game: fromRoot('examples/pig.ts'), sweep: { target: '4..8' } }],
])('an interrupted sweep of %s', (_, ask, experiment) => {
  async function stopped() {
    const [out, stop] = [scratch(), new AbortController()];
    const options = { out, signal: stop.signal, onProgress: ({ done }) => done > 0 && stop.abort() };
    await expect(ask(experiment, options)).rejects.toMatchObject({ name: 'AbortError' });
    return out;
  }

  test('keeps its cells, claims no answer, and resumes to the files of an unbroken one', async () => {
    const [out, again, unbroken] = [await stopped(), await stopped(), scratch()];
    expect(recordIn(out)).toMatchObject({ complete: false, finding: expect.stringMatching(/no answer yet/) });
    expect(await reproduceRun(out, {})).toMatchObject({ reproduced: true, cells: recordIn(out).cells.length });
    await rewriteOutputs(out);
    await resumeRun(out, undefined, {});
    const saved = recordIn(again).cells.length;
    const progress = [];
    await ask(experiment, {
      out: again,
      onProgress: ({ task, done }) => task === 'Solving settings' && progress.push(done),
    });
    expect(progress.filter((done) => done < saved)).toEqual([]);
    await ask(experiment, { out: unbroken });
    expect([csvFiles(out), csvFiles(again)]).toEqual([csvFiles(unbroken), csvFiles(unbroken)]);
    expect(recordIn(out)).toMatchObject({ complete: true, id: recordIn(unbroken).id });
  });
});

test('an exact sweep that meets a rule set past the budget keeps the earlier ones', async () => {
  const cwd = scratch();
  const { status, stderr } = await sim('exact mud --sweep target=10,200 --max-states 200 --out run', { cwd });
  expect([status, stderr]).toEqual([2, expect.stringContaining('sim resume run')]);
  expect((await sim('resume run --max-states 1e6', { cwd })).status).toBe(0);
  expect(recordIn(join(cwd, 'run')).cells.map(({ rules }) => rules.target)).toEqual([10, 200]);
});

test('an interrupted run without a seed is pointed to sim resume when it is given again', async () => {
  const out = scratch();
  await interrupted({ game: 'mud' }, { out });
  await expect(runOnThreads({ game: 'mud' }, { out })).rejects.toThrow(/interrupted run, which `sim resume /);
});

test.each([
  ['redis://host:7000/2', 'redis://host:7000/2'],
  ['rediss://ann:secret@host', 'rediss://ann:PASSWORD@host:6379'],
])('the command that goes on keeps the queue %s', async (queue, shown) => {
  const invocation = await parse(['run', 'goal', '--queue', queue, '--n', '5', '--step-timeout', '30']);
  const { text } = explain(Object.assign(new RunError('Lost.'), { folder: 'there' }), invocation);
  expect(text.split(': ').at(-1)).toBe(`sim resume there --queue ${shown} --step-timeout 30`);
});

describe('output that cannot be written', () => {
  test('does not end a run, or leave its lock', async () => {
    const out = scratch();
    const { child, done } = start(`run mud --set mudFaces=9 --n 2000 --seed 1 --out ${out}`);
    child.stdout.destroy();
    child.stderr.destroy();
    expect((await done).status).toBe(0);
    expect([recordIn(out).complete, readdirSync(out).filter((name) => name.startsWith('.'))]).toEqual([true, []]);
  });

  test('does not end a resume that has news to tell', async () => {
    const out = scratch();
    await runOnThreads({ game: 'goal', n: 10, seed: 1 }, { ...quiet, out });
    const { child, done } = start(['resume', out]);
    child.stderr.destroy();
    await until(() => child.exitCode !== null);
    expect([(await done).status, readdirSync(out).filter((name) => name.startsWith('.'))]).toEqual([0, []]);
  });

  test.runIf(process.platform === 'linux' && existsSync('/dev/full'))(
    'is a failure with a cause, on a full disk',
    () => {
      const words = [process.execPath, MAIN, ...'run goal --n 10 --no-save --json'.split(' ')];
      const { status, stderr } = spawnSync('sh', ['-c', 'exec "$@" > /dev/full', 'sh', ...words], { encoding: 'utf8' });
      expect([status, stderr]).toEqual([1, 'Error: Cannot write the output: the disk is full.\n']);
    },
  );
});

test('exact work that goes on from its folder writes no games.csv', async () => {
  const options = { out: join(scratch(), 'out'), gamesCsv: true };
  const experiment = { game: 'goal' };
  await exact(experiment, options);
  writeFileSync(join(options.out, 'run.json'), JSON.stringify({ ...recordIn(options.out), complete: false }));
  expect((await exact(experiment, options)).complete).toBe(true);
  expect(readdirSync(options.out)).not.toContain('games.csv');
});
