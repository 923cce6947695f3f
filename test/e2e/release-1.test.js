import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as dicesim from 'dicesim';
import { describe, expect, test } from 'vitest';
import { csvFiles, fromRoot, recordIn, scratch, sim, simJson } from '../support/sim.js';

const stored = (...parts) => fromRoot('test/release-1', ...parts);
const json = (name) => JSON.parse(readFileSync(stored(name), 'utf8'));
const [commands, fields] = [json('commands.json'), json('json-fields.json')];
const isInterrupted = (name) => name.startsWith('interrupted');

function copy() {
  const cwd = scratch();
  cpSync(stored(), cwd, { recursive: true });
  return { cwd };
}

/** Fields whose keys are the user's names or values, and so no part of the format. */
const KEYED =
  /\.(rules|swept|sweep|metrics|lengthCounts|lengthChances|buckets|sharedDraws|seatDraws|chances|presets|presets\.\*|scoreCounts\[\]|mix\[\]|use\[\])$/;

function fieldsOf(value, at = '') {
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, `${at}[]`));
  if (value === null) return [];
  if (typeof value !== 'object') return [`${at.slice(1)}: ${typeof value}`];
  return Object.entries(value).flatMap(([key, inner]) => fieldsOf(inner, `${at}.${KEYED.test(at) ? '*' : key}`));
}

function expectFields(printed, promised) {
  const found = new Set(fieldsOf(printed));
  expect(promised.filter((field) => !found.has(field))).toEqual([]);
}

/** Release 1's tests of a difference were too bold, so these columns stay and their values may change. */
const CORRECTED = ['difference_low', 'difference_high', 'method', 'p', 'p_holm', 'verdict', 'beats', 'loses_to'];

function columnsOf(text) {
  const [header, ...rows] = text
    .trimEnd()
    .split('\n')
    .map((line) => line.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/));
  // Release 1 let a spreadsheet take the scores "-3 5" for a formula.
  const read = (field) => (/^-?[\d.]+(e-\d+)?$/.test(field) ? Number(field) : field.replace(/^'/, ''));
  return Object.fromEntries(header.map((name, at) => [name, rows.map((row) => read(row[at]))]));
}

/** Every table and column of `due` is in `folder`, in the same order and with the same values. */
function expectTables(folder, due) {
  const files = csvFiles(folder);
  for (const [name, text] of Object.entries(csvFiles(due))) {
    const [old, found] = [columnsOf(text), columnsOf(files[name])];
    expect(Object.keys(found).filter((column) => column in old)).toEqual(Object.keys(old));
    for (const column of Object.keys(old).filter((each) => !CORRECTED.includes(each))) {
      const values = old[column].map((value) => (typeof value === 'number' ? expect.closeTo(value, 9) : value));
      expect(found[column], `${column} of ${name}`).toEqual(values);
    }
  }
}

describe.each(Object.keys(commands))('the stored folder %s', (name) => {
  const folder = `runs/${name}`;

  test('reproduces, and is reported again from its record', async () => {
    const here = copy();
    expect(await simJson(`reproduce ${folder}`, here)).toMatchObject({ reproduced: true, changedFiles: [] });
    for (const file of Object.keys(csvFiles(stored(folder))))
      if (file !== 'games.csv') rmSync(join(here.cwd, folder, file));
    await simJson(`report ${folder}`, here);
    expectTables(join(here.cwd, folder), stored(folder));
    expect(existsSync(join(here.cwd, folder, 'report.html'))).toBe(true);
  });

  if (isInterrupted(name)) {
    test.each([`resume ${folder}`, `${commands[name]} --out ${folder}`])('is finished by `sim %s`', async (line) => {
      const here = copy();
      expect(await simJson(line, here)).toMatchObject({ complete: true });
      expectTables(join(here.cwd, folder), stored('finished', name));
    });
  } else {
    test('takes its own command again, which gives the same figures and fields', async () => {
      const here = copy();
      const printed = await simJson(`${commands[name]} --out ${folder}`, { ...here, threads: true });
      expectFields(printed, fields.runs[name]);
      expectTables(join(here.cwd, folder), stored(folder));
    });
  }
});

test.each(['games-csv', 'solved-strategy'])('the stored run %s is extended to what a new run gives', async (name) => {
  const here = copy();
  const n = recordIn(stored('runs', name)).experiment.n + 200;
  await simJson(`resume runs/${name} --n ${n}`, here);
  await simJson(`${commands[name].replace(/--n \d+/, `--n ${n}`)} --out new`, here);
  // A record has no distributions of its earlier games, unless they were played again for the rows of games.csv.
  for (const file of name === 'games-csv' ? [] : ['metric-values.csv', 'metric-outcomes.csv']) {
    expect(existsSync(join(here.cwd, 'runs', name, file))).toBe(false);
    rmSync(join(here.cwd, 'new', file));
  }
  expectTables(join(here.cwd, 'runs', name), join(here.cwd, 'new'));
});

test.each(Object.entries(fields.others))('`sim %s --json` has its fields', async (line, promised) => {
  expectFields(await simJson(line, copy()), promised);
});

test('every command has its flags', async () => {
  for (const [command, flags] of Object.entries(json('flags.json'))) {
    const { stdout } = await sim([command, '--help']);
    expect(flags.filter((flag) => !new RegExp(` --?${flag}\\s`).test(stdout))).toEqual([]);
  }
});

test('a program has its exports, and prints what it did', () => {
  expect(Object.keys(dicesim)).toEqual(expect.arrayContaining(json('exports.json')));
  const output = execFileSync(process.execPath, [stored('files/program.mjs')], { encoding: 'utf8' });
  expect(output).toBe(readFileSync(stored('files/program-output.txt'), 'utf8'));
});

test.each(Object.entries(json('seeds.json')))('a seed gives the same games of %s', async (line, totals) => {
  const { cells } = await simJson(`run ${line} --n 500 --seed 8 --no-save --workers 1`, { cwd: fromRoot('test') });
  const [{ wins, lengthCounts, scoreCounts, metrics }] = cells;
  const total = (counts) => Object.entries(counts).reduce((sum, [value, games]) => sum + value * games, 0);
  const sums = metrics.map(({ sum }) => Number(sum));
  expect({ wins, steps: total(lengthCounts), scores: scoreCounts.map(total), metrics: sums }).toEqual(totals);
});
