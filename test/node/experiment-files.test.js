import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { z } from 'zod';
import { InputError } from '../../src/engine/errors.js';
import { fromRoot, scratch } from '../support/sim.js';
import { planFor } from '../support/simulate.js';

const folder = scratch();
function planOfFile(content, name = 'test.yaml', flags = {}) {
  writeFileSync(join(folder, name), content);
  return planFor(join(folder, name), flags);
}

const CLEAN = {
  name: 'Café',
  game: 'battle',
  rules: { successOn: 5, speedTie: 'first-seat' },
  strategies: ['defensive', '4/0/0/3', { name: 'mêlée', mix: { '0/7/0/0': 0.25, '3/0/0/4': 0.75 } }],
  opponents: ['random'],
  sweep: { pointsToWin: [2, 3] },
  swapSeats: true,
  n: 1_000_000,
  seed: '007',
};
const JSON_TEXT = JSON.stringify(CLEAN, null, 2);
const YAML = `name: Café
game: battle
rules:
  successOn: 5
  speedTie: first-seat
strategies:
  - defensive
  - 4/0/0/3
  - name: mêlée
    mix: { 0/7/0/0: 0.25, 3/0/0/4: 0.75 }
opponents: [random]
sweep: { pointsToWin: [2, 3] }
swapSeats: true
n: 1e6
seed: 007
`;

const asSaved = (text) => [
  ['nothing unusual', text],
  ['a BOM', `\uFEFF${text}`],
  ['UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  ['UTF-16 without a BOM', Buffer.from(text, 'utf16le')],
  ["Windows' ANSI", Buffer.from(text, 'latin1')],
  ['CRLF', text.replaceAll('\n', '\r\n')],
  ['CR', text.replaceAll('\n', '\r')],
  ['decomposed accents', text.normalize('NFD')],
  ['no-break spaces', text.replaceAll(' ', '\u00a0')],
  ['stray spaces', text.replaceAll('\n', '  \n\n').replaceAll(': ', ' :   ')],
  ['a Markdown fence', `\`\`\`text\n${text}\n\`\`\`\n`],
  ['snake_case', text.replace(/([a-z])([A-Z])/g, (_, before, capital) => `${before}_${capital.toLowerCase()}`)],
  ['kebab-case', text.replace(/([a-z])([A-Z])/g, '$1-$2')],
  ['capitals', text.replace(/game|battle|defensive|first-seat|rules|mix|true|seed/g, (word) => word.toUpperCase())],
  ['full-width letters', text.replace('battle', 'ｂａｔｔｌｅ')],
];

describe('a file means the same as a clean one', () => {
  test.each([
    ...asSaved(YAML),
    ['a single value for a list', YAML.replace('[random]', 'random')],
    ['n in thousands', YAML.replace('1e6', '1,000,000')],
    ['yes for true', YAML.replace('true', 'yes')],
    ['a range', YAML.replace('[2, 3]', '2..3')],
    ['an allocation as a list', YAML.replace('4/0/0/3', '[4, 0, 0, 3]')],
    ['keys left empty', `---\n# A comment\n${YAML}preset:\nvariants:\nprecision: ~\n...\n`],
  ])('in YAML with %s', async (_, content) => expect(await planOfFile(content)).toEqual(await planFor(CLEAN)));

  test.each([
    ...asSaved(JSON_TEXT),
    [
      'comments',
      `// It's mine\n${JSON_TEXT.replace('"game"', '/* "n": 5,\n */ "game"').replace('true,', 'true, // why')}`,
    ],
    ['trailing commas', JSON_TEXT.replace(/\n *[\]}]/g, ',$&')],
    ['tabs', JSON.stringify(CLEAN, null, '\t')],
    ['no spaces', JSON.stringify(CLEAN)],
    ['n as text', JSON_TEXT.replace('1000000', '"1,000,000"')],
    ['spaces within quotes', JSON_TEXT.replace('"battle"', '" battle "').replace('"n"', '" n"')],
    ['a schema', JSON.stringify({ $schema: 'file:///schemas/experiment.schema.json', ...CLEAN })],
  ])('in JSON with %s', async (_, content) =>
    expect(await planOfFile(content, 'test.json')).toEqual(await planFor(CLEAN)),
  );
});

test.each(['7', '007', '1e3', '1.50', '0x10', 'no', '2024-01-02', '12345678901234567890'])(
  'seed: %s is text, as typed',
  async (seed) => {
    expect((await planOfFile(`game: goal\nseed: ${seed}`)).experiment.seed).toBe(seed);
  },
);

test('variants keep their order and their names, and may share rules through an anchor', async () => {
  const { cells } = await planOfFile(
    'game: mud\nvariants:\n  z: &base { sides: 8 }\n  2: { <<: *base, target: 9 }\n  01:\n',
  );
  expect(cells.map(({ variant, rules }) => [variant, rules.sides, rules.target])).toEqual([
    ['z', 8, 100],
    ['2', 8, 9],
    ['01', 6, 100],
  ]);
});

test('a file without a name is named after itself, and finds its game from its own folder', async () => {
  mkdirSync(join(folder, 'mes dés'));
  copyFileSync(fromRoot('examples/pig.ts'), join(folder, 'mes dés', 'porc é.ts'));
  const { experiment } = await planOfFile('name: ""\ngame: porc é.ts', 'mes dés/Würfel.yml');
  expect(experiment).toMatchObject({ name: 'Würfel', game: 'pig' });
});

test('a name cannot steer the terminal', async () => {
  expect((await planOfFile('game: goal\nname: "\\e[32mgreen\\e[0m\\nline\\a"')).experiment.name).toBe('green line');
});

describe('a fault is placed at its line and column', () => {
  test.each([
    ['stratgies: blitz', "2:1: Unknown key 'stratgies'. Did you mean 'strategies'?"],
    ['strategy: blitz', "2:1: Unknown key 'strategy'. Did you mean 'strategies'?"],
    ['pointsToWin: 2', "2:1: Unknown key 'pointsToWin'. Choose from name,"],
    ['n: 5\nN: 6', "3:1: The key 'N' is repeated"],
    ['rules:\n  successOn: 5\n  success_on: 6', "4:3: The key 'success_on' is repeated"],
    ['rules:\n\tdice: 5', '3:1: This line is indented with a tab'],
    ['rules: [dice]', "2:1: 'rules' must be a map of rule: value"],
    ['n: [5]', "2:1: 'n' must be a number"],
    ['n: lots', '2:1: n must be a whole number'],
    ['swapSeats: maybe', "2:1: 'swapSeats' must be true or false"],
    ['rules:\n  dice: 7\n  dcie: 5', "4:3: Unknown rule 'dcie'. Did you mean 'dice'?"],
    ['sweep:\n  dice: 0..3', '3:3: The rule dice must be a whole number from 1'],
    ['variants:\n  a: { sides: six }', '3:8: The rule sides must be a whole number'],
    ['strategies: [blitz, turtel]', "2:21: Unknown strategy 'turtel'. Did you mean 'turtle'?"],
    ['strategies:\n  - name: a\n    mxi: {}', "4:5: Unknown key 'mxi'. Did you mean 'mix'?"],
    ['strategies:\n  - mix: { 0/7/0/0: 1 }', "3:5: 'name' is missing here"],
    ['strategies:\n  - { name: a, mix: { 1/1/1/1: 1 } }', "3:5: Cannot play '1/1/1/1'"],
    ['---\ngame: mud', '2:1: A second document starts here'],
  ])('%j', async (lines, message) => {
    const error = await planOfFile(`game: battle\n${lines}\n`).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(`test.yaml:${message}`);
  });

  test('in JSON too, after a comment', async () => {
    const content = '{\n  /* a\n  b */ "game": "mud",\n  "sede": 1\n}';
    await expect(planOfFile(content, 'test.json')).rejects.toThrow(
      "test.json:4:3: Unknown key 'sede'. Did you mean 'seed'?",
    );
  });

  test('but not if it came from a flag', async () => {
    await expect(planOfFile('game: mud\nn: 5', 'test.yaml', { n: 'abc' })).rejects.toThrow(/^n must be/);
  });
});

test.each([
  ['nothing', '', 'An experiment is a map of keys'],
  ['no game', 'n: 5', 'needs a game'],
  ['bytes that are no text', Buffer.from([1, 2, 0, 0, 0, 0, 3]), 'is not a text file'],
  ['more than 1 MB', `game: goal\n#${'x'.repeat(1e6)}`, 'past the limit of 1 MB'],
  [
    'aliases that expand past 1 MB',
    `name: &a ${'x'.repeat(1e4)}\nstrategies: [${Array(200).fill('*a')}]`,
    'past the limit of 1 MB',
  ],
])('a file with %s is refused', (_, content, message) => expect(planOfFile(content)).rejects.toThrow(message));

test('the JSON Schema accepts sound files and refuses an unknown key', () => {
  const schema = z.fromJSONSchema(JSON.parse(readFileSync(fromRoot('experiment.schema.json'), 'utf8')));
  const files = [CLEAN, parse(readFileSync(fromRoot('experiments/house-rules.yaml'), 'utf8')), { ...CLEAN, sede: 1 }];
  expect(files.map((file) => schema.safeParse(file).success)).toEqual([true, true, false]);
});

describe('a comma that may mark thousands', () => {
  test.each([
    ['sweep:\n  target: [500,1,500]', "3:3: target is given '[500,1,500]', which is ambiguous. Write '[500,1500]'"],
    ['sweep:\n  target: [1,000, 2,000]', "Write '[1000, 2000]' if a comma marks thousands, or '[1, 0, 2, 0]'"],
    ['sweep:\n  target: 1,000..2,000:500', "Write '1000..2000:500'"],
    ['rules: { target: 1,000 }', '2:20: Within braces a comma ends a value'],
    ['rules:\n  target: 1,000', "got '1,000'. Did you mean '1000'?"],
  ])('is refused in %j', (lines, message) => expect(planOfFile(`game: mud\n${lines}`)).rejects.toThrow(message));

  test('does not count once a flag replaces it', async () => {
    const plan = await planOfFile('game: mud\nsweep: { target: [1,000] }', 'test.yaml', { sweep: { target: '9' } });
    expect(plan.experiment.sweep).toEqual({ target: [9] });
  });
});

test.each(['base', '[*base, base]'])('<<: %s, with a * forgotten, is refused', (merge) =>
  expect(planOfFile(`game: mud\nvariants:\n  a: &base { sides: 8 }\n  b: { <<: ${merge} }`)).rejects.toThrow(
    "test.yaml:4:8: << takes a map to borrow from; got 'base'. Did you mean '*base'?",
  ),
);

test('curly quotes come off keys and values, and stay in a seed with a warning', async () => {
  const plan = await planOfFile(
    '“game”: “mud”\nname: “Mud”\nrules: { ‘sides’: “8” }\nswapSeats: „yes“\nn: “10”\nseed: “42”',
  );
  expect(plan.experiment).toMatchObject({ name: '“Mud”', rules: { sides: 8 }, swapSeats: true, n: 10, seed: '“42”' });
  expect(plan.warnings).toEqual([expect.stringMatching(/quotes in the seed “42” are part of it.*seed '42'/)]);
});

test('Windows-1252 is not read as Latin-1', async () => {
  const { experiment, warnings } = await planOfFile(Buffer.from('game: goal\nseed: Bob\x92s \x80', 'latin1'));
  expect([experiment.seed, warnings]).toEqual(['Bob’s €', []]);
});
