import { execSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { csvFiles, MAIN, recordIn, scratch, sim, simProcess } from '../../support/sim.js';

/** A game whose line 4 is `outer`, line 8 `first` and line 11 `last`. */
function folderWith({
  outer = '',
  first = '',
  last = '',
  actions = "['go']",
  start = '({ total: 0, log: [] })',
  strategy = "'go'",
}) {
  const cwd = scratch();
  const source = `import { defineGame, die } from 'dicesim';
const d6 = die(6);
const rare = die(1000);
${outer}
export default defineGame({ name: 'toy', unit: 'roll', setup: () => ({
  players: 1, actions: ${actions}, start: () => ${start}, notes: () => ({ steps: 0 }),
  step(state, table, notes) {
    ${first}
    table.ask(0);
    state.total += table.roll(d6, 0);
    ${last}
    if (state.total >= 12) state.total % 2 ? table.win(0) : table.lose();
  },
}), strategies: { mine: (state) => ${strategy} } });
`;
  writeFileSync(join(cwd, 'toy.ts'), source);
  return { cwd };
}

const RARELY = 'if (table.roll(rare) === 1 && table.roll(d6) === 1)';
const RUN = 'run toy.ts --seed 1 --n 20k --out out --workers 1';
const run = (place, ...more) => sim([...RUN.split(' '), ...more], { ...place, threads: true });

describe('a fault names the file, the line, the game and a command that shows it again', () => {
  test.each([
    ['a throw', { last: `${RARELY} throw new RangeError('boom');` }, /toy\.ts:11: RangeError: boom/],
    ['a mistake', { last: `${RARELY} state.missing.part = 1;` }, /toy\.ts:11: TypeError/],
    ['process.exit', { last: `${RARELY} process.exit(0);` }, /toy\.ts:11: .*process\.exit/],
    ['Math.random', { last: `${RARELY} Math.random();` }, /toy\.ts:11: Math\.random/],
    [
      'an endless loop',
      { last: `${RARELY} for (;;) notes.steps = 0;` },
      /toy\.ts:11: One step ran for more than 1 second/,
    ],
    [
      'an illegal action',
      { strategy: "state.total === 11 ? 'stop' : 'go'" },
      /toy\.ts:9: .*chose 'stop', which is not a legal/,
    ],
    ['a seat that does not exist', { last: `${RARELY} table.win(1);` }, /toy\.ts:11: There is no seat 1/],
  ])('%s', async (_name, parts, message) => {
    const place = folderWith(parts);
    const { status, stderr } = await simProcess(`${RUN} --step-timeout 1`, place);
    expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
    expect(stderr).not.toMatch(/^ +at /m);
    const [, game, replay] = stderr.match(/This was game ([\d,]+)\. To see it: sim (.*)/);
    expect(replay).toContain(`replay out ${game.replace(',', '')}`);
    const again = await sim(replay, place);
    expect([again.status, again.stderr]).toEqual([1, expect.stringMatching(message)]);
  });

  test('without a folder, the command repeats the flags', async () => {
    const place = folderWith({ last: `${RARELY} throw null;` });
    const { stderr } = await sim('run toy.ts --no-save --strategy mine', place);
    const [, replay] = stderr.match(/To see it: sim (replay toy\.ts \d+ --strategy mine --seed \d+)/);
    expect((await sim(replay, place)).stderr).toMatch(/toy\.ts: The code threw null/);
  });

  test.each([
    ['a syntax error', { last: 'const = 3;' }, 2, /toy\.ts:11:11: /],
    ['a missing import', { outer: "import './nowhere.js';" }, 2, /toy\.ts:4:8: Could not resolve/],
    ['a throw while loading', { outer: 'die(0);' }, 1, /toy\.ts:4: The number of sides/],
    ['an endless loop while loading', { outer: 'for (;;);' }, 1, /toy\.ts:4: One step ran/],
  ])('%s writes nothing', async (_name, parts, expected, message) => {
    const place = folderWith(parts);
    const { status, stderr } = await run(place, '--step-timeout', '1');
    expect([status, stderr]).toEqual([expected, expect.stringMatching(message)]);
    expect(existsSync(join(place.cwd, 'out'))).toBe(false);
  });
});

test('a game that is long but made of short steps is left to finish', async () => {
  const place = folderWith({
    last: 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60); state.total = ++notes.steps > 20 ? 13 : 0;',
  });
  const { status, stdout } = await sim('run toy.ts --n 1 --step-timeout 0.5 --no-save --json', place);
  expect([status, JSON.parse(stdout).cells[0].wins]).toEqual([0, [1]]);
});

test('finished work is kept, and goes on once the file is mended', async () => {
  const fault = "throw new Error('boom');";
  const place = folderWith({ last: `if (table.roll(rare) === 1 && table.roll(rare) <= 20) { ${fault} }` });
  const [file, out] = [join(place.cwd, 'toy.ts'), join(place.cwd, 'out')];
  const experiment = ['run', 'toy.ts', '--seed', '1', '--n', '200k', '--workers', '1'];
  expect((await sim([...experiment, '--out', 'out'], place)).stderr).toContain('sim resume out');
  expect(recordIn(out).cells[0].games).toBeGreaterThan(0);

  writeFileSync(file, readFileSync(file, 'utf8').replace(fault, ''));
  const refused = await sim('resume out', place);
  expect([refused.status, refused.stderr]).toEqual([2, expect.stringMatching(/toy\.ts has changed.*--force/)]);
  expect((await sim('resume out --force', place)).status).toBe(0);
  await sim([...experiment, '--out', 'whole'], place);
  expect(csvFiles(out)).toEqual(csvFiles(join(place.cwd, 'whole')));
});

const KEEPS = { outer: 'let played = 0;', last: 'state.total += played++ % 7 === 0 ? 1 : 0;' };

test('a run that would not reproduce is not recorded, and has no exact answer', async () => {
  const place = folderWith(KEEPS);
  const { status, stderr } = await run(place);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/would not reproduce/)]);
  expect(existsSync(join(place.cwd, 'out'))).toBe(false);
  expect((await sim('exact toy.ts', place)).stderr).toMatch(/variable outside the state/);
});

test("users' logging stays out of the JSON", () => {
  const { cwd } = folderWith({ outer: "console.log('hello');" });
  const stdout = execSync(`"${process.execPath}" "${MAIN}" run toy.ts --n 10 --no-save --json`, { cwd, stdio: 'pipe' });
  expect(JSON.parse(stdout).cells[0].games).toBe(10);
});

test.each([
  [
    'a step',
    { outer: 'let pot = 0;', start: '(pot = 0, { total: 0 })', last: 'state.total += pot++;' },
    /variable outside the state/,
  ],
  [
    'a strategy',
    {
      outer: 'let asked = 0;',
      actions: "['go', 'on']",
      strategy: "(asked = state.total ? asked + 1 : 0) < 2 ? 'go' : 'on'",
    },
    /'mine' chose differently/,
  ],
])(
  '%s with a memory that is reset for each game can be run, but is not worked out wrongly',
  async (_name, parts, message) => {
    const place = folderWith(parts);
    expect((await sim('run toy.ts --n 100 --no-save', place)).status).toBe(0);
    for (const command of ['exact', 'check']) {
      expect(await sim([command, 'toy.ts'], place)).toMatchObject({
        status: 1,
        stderr: expect.stringMatching(message),
      });
    }
  },
);

test('scores on only some endings are warned of', async () => {
  const place = folderWith({ last: 'if (state.total === 12) return table.win(0, [12]);' });
  for (const command of ['run', 'exact']) {
    expect((await sim([command, 'toy.ts', '--n', '500', '--no-save'], place)).stderr).toMatch(/end without scores/);
  }
});

test.each([
  ['table.roll(6);', /Expected dice.*got 6/],
  ['if (d6 + d6 > 7) table.win(0);', /not a number until they are rolled/],
  ['table.draw([0, 0]);', /Scores come second/],
  ['return { ...state };', /returned a new state/],
  ['table.roll(die([[2, 1]])).sort();', /frozen, so copy/],
])('the slip `%s` is explained', async (last, message) => {
  expect(await sim('run toy.ts --n 10 --no-save', folderWith({ last }))).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(message),
  });
});

describe('sim check finds', () => {
  test.each([
    ['Math.random', { last: 'Math.random();' }, /toy\.ts:11: Math\.random/],
    ['a variable kept between games', KEEPS, /kept from one game to the next/],
    [
      'a part that start() shares',
      { outer: 'const log = [];', start: '({ total: 0, log })', last: 'state.log.push(1);' },
      /kept from one game/,
    ],
    ['a state that start() reuses', { outer: 'const one = { total: 0 };', start: 'one' }, /same object each time/],
    ['an illegal action', { strategy: "'stop'" }, /not a legal action/],
    ['a decision after a roll', { first: 'table.roll(d6);' }, /toy\.ts:9: .*decision after a roll/],
    ['a decision after a change', { first: 'state.total++;' }, /toy\.ts:9: .*after changing the state/],
    ['two decisions', { first: 'table.ask(0);' }, /second decision/],
    ['a state that is not plain', { last: 'state.seen = new Set();' }, /state\.seen is a Set/],
    ['a part of the state used twice', { last: 'state.copy = state.log;' }, /state\.copy is the same object/],
    ['a game that does not end', { last: 'state.total = 0;' }, /Games do not end/],
    ['a strategy that changes the state', { strategy: "(state.total++, 'go')" }, /changed the state/],
    ['rules that read the notes', { last: 'state.total += notes.steps++;' }, /depends on its notes/],
    ['narration that rolls', { last: 'table.say?.(String(table.roll(d6, 0)));' }, /differently when it is told/],
  ])('%s', async (_name, parts, message) => {
    const { status, stderr } = await sim('check toy.ts --n 20', folderWith(parts));
    expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
    expect(stderr).toMatch(/sim replay toy\.ts \d+/);
  });

  test('nothing in a sound game', async () => {
    expect((await sim('check toy.ts --n 20', folderWith({}))).status).toBe(0);
  });

  test('a race in which the players do affect each other', async () => {
    const cwd = scratch();
    const source = `import { die } from 'dicesim'; const d6 = die(6);
      export default { name: 'push', setup: () => ({ players: 2, start: () => ({ seat: 0, at: [0, 0] }),
        structure: { race: { giveTurn(state, seat) { state.seat = seat; } } },
        step(state, table) { const { seat, at } = state; const face = table.roll(d6, seat);
          at[seat] += face; if (face === 6) at[1 - seat] = 0; if (at[seat] >= 20) table.win(seat); state.seat = 1 - seat; } }) };`;
    writeFileSync(join(cwd, 'push.js'), source);
    expect((await sim('check push.js --n 20', { cwd })).stderr).toMatch(/structure does not hold/);
  });
});
