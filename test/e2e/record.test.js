import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { InputError } from '../../src/engine/errors.js';
import { defaultFolder } from '../../src/node/record/folder.js';
import { runId } from '../../src/node/record/record.js';
import { reproduceRun, resumeRun, rewriteOutputs } from '../../src/node/reopen.js';
import { csvFiles, recordIn, scratch, sim } from '../support/sim.js';
import { planFor, runOnThreads } from '../support/simulate.js';

const EXPERIMENT = { game: 'battle', strategies: ['blitz', 'turtle'], n: 1500, seed: 1 };
const original = scratch();
beforeAll(() => runOnThreads(EXPERIMENT, { out: original, workers: 1 }));

/** A copy of the run. `edit` changes its record, or returns text to put in its place. */
function copyOfRun(edit = () => {}) {
  const [folder, record] = [scratch(), recordIn(original)];
  cpSync(original, folder, { recursive: true });
  const text = edit(record);
  writeFileSync(join(folder, 'run.json'), typeof text === 'string' ? text : JSON.stringify(record));
  return folder;
}

describe('sim reproduce', () => {
  test('ends with 1 and names the cell and the count that differ', async () => {
    const { status, stdout } = await sim(['reproduce', copyOfRun(({ cells }) => cells[1].wins[0]++)]);
    const wins = recordIn(original).cells[1].wins[0];
    expect(status).toBe(1);
    expect(stdout.replaceAll(',', '')).toContain(`cell 2: wins[1] was recorded as ${wins + 1} and is now ${wins}`);
  });

  test('checks lengths, metrics and buckets too', async () => {
    const folder = copyOfRun(({ cells: [cell] }) => {
      cell.lengthCounts[4]++;
      cell.metrics[0].sum = '1';
      cell.buckets[1][63]++;
    });
    const { mismatches } = await reproduceRun(folder, { workers: 1 });
    expect(mismatches.map(({ count }) => count)).toEqual(['buckets.1[64]', 'lengthCounts.4', 'metrics[1].sum']);
  });
});

test('sim report writes the same files again from the record alone', async () => {
  const folder = copyOfRun();
  for (const name of readdirSync(folder)) if (name !== 'run.json') rmSync(join(folder, name));
  expect((await sim(['report', folder])).status).toBe(0);
  expect(csvFiles(folder)).toEqual(csvFiles(original));
  expect(readdirSync(folder)).toEqual(readdirSync(original));
});

test.each([
  ['is cut short', (record) => JSON.stringify(record).slice(0, 900), /run\.json is cut short/],
  ['is empty', () => '', /run\.json is cut short/],
  ['is other JSON', () => '[1]', /is not a record of dicesim/],
  ['has a newer format', (record) => record.format++, /newer dicesim: it has format 2.*Upgrade/],
  ['has a newer stream', (record) => record.stream++, /newer dicesim: it has stream 2.*Upgrade/],
  ['lacks a count', (record) => delete record.cells[1].wins, /damaged at cells\.1\.wins/],
  ['lacks a cell', (record) => record.cells.pop(), /plan does not match its cells/],
])('a record that %s is refused, and left as it is', async (_, edit, message) => {
  const folder = copyOfRun(edit);
  for (const command of [
    () => reproduceRun(folder, {}),
    () => resumeRun(folder, 2000, {}),
    () => rewriteOutputs(folder),
  ]) {
    const error = await command().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  }
  expect([readdirSync(folder), csvFiles(folder)]).toEqual([readdirSync(original), csvFiles(original)]);
});

test('counts that do not add up are never built on', async () => {
  const folder = copyOfRun(({ cells }) => cells[1].games++);
  await expect(resumeRun(folder, 2000, {})).rejects.toThrow('the counts of cell 2 do not add up');
  await expect(rewriteOutputs(folder)).rejects.toThrow('the counts of cell 2 do not add up');
});

describe('an output folder', () => {
  const another = (out, more) => runOnThreads({ game: 'goal', n: 10, seed: 1 }, { out, workers: 1, ...more });

  test('takes the same run again', async () => {
    const out = copyOfRun();
    await runOnThreads(EXPERIMENT, { out, workers: 1 });
    expect(csvFiles(out)).toEqual(csvFiles(original));
  });

  test("takes another run only by force, which removes the old tables and keeps the user's files", async () => {
    const out = copyOfRun();
    writeFileSync(join(out, 'notes.txt'), 'mine');
    await expect(another(out)).rejects.toThrow(/holds another run.*--force/);
    expect(csvFiles(out)).toEqual(csvFiles(original));
    await another(out, { force: true });
    expect(Object.keys(csvFiles(out))).toEqual(['lengths.csv', 'summary.csv']);
    expect(readFileSync(join(out, 'notes.txt'), 'utf8')).toBe('mine');
  });

  test('is refused if it holds something else, or cannot be made', async () => {
    const out = scratch();
    writeFileSync(join(out, 'summary.csv'), 'mine');
    await expect(another(out)).rejects.toThrow('holds other files (summary.csv)');
    await expect(another(join(out, 'summary.csv'))).rejects.toThrow(/Cannot write to the folder.*is a file.*--out/);
    await expect(another(join(out, 'summary.csv', 'run'))).rejects.toThrow(/Cannot write to the folder.*is a file/);
    expect([readdirSync(out), csvFiles(out)]).toEqual([['summary.csv'], { 'summary.csv': 'mine' }]);
  });

  test('names the file that cannot be replaced', async () => {
    const out = copyOfRun();
    mkdirSync(join(out, 'summary.csv.partial'));
    await expect(rewriteOutputs(out)).rejects.toThrow(/^Cannot write .*summary\.csv: a folder is in its way\.$/);
  });

  test.each([
    ['../../etc/passwd', 'etc-passwd'],
    ['C:\\Würfel & Co', 'c-würfel-co'],
    ['..', 'run'],
    ['x'.repeat(300), 'x'.repeat(48)],
  ])('by default takes only letters and digits from the name %s', (name, kept) => {
    expect(defaultFolder(name, '0123456789')).toBe(join('results', `${kept}-01234567`));
  });

  test('by default follows the experiment and the seed, however they are spelled', async () => {
    const id = async (more) =>
      runId('run', await planFor({ game: 'mud', rules: { sides: 8, target: 50 }, seed: 1, ...more }));
    expect(await id({ game: 'MUD', rules: { Target: '50', sides: 8 }, n: '100k', seed: '1' })).toBe(await id());
    expect(new Set([await id(), await id({ seed: 2 }), await id({ n: 5 }), await id({ rules: {} })]).size).toBe(4);
  });
});
