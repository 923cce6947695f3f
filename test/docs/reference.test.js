import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commands } from '../../src/cli/command-list.js';
import { parse } from '../../src/cli/parse.js';
import { experimentFlags } from '../../src/cli/settings.js';
import { builtInGames, strategiesOf } from '../../src/strategies/catalogue.js';
import { fromRoot, scratch } from '../support/sim.js';
import { planFor } from '../support/simulate.js';

const read = (path) => readFileSync(fromRoot(path), 'utf8').replace(/ +\|/g, ' |');
const blocks = (page, language) =>
  [...page.matchAll(new RegExp(`\`\`\`${language}\n([^\`]*)`, 'g'))].map(([, text]) => text);
const [games, experiments] = [read('docs/reference/games.md'), read('docs/reference/experiments.md')];

test.each(Object.entries(builtInGames))(
  'the page on games has every rule, default, strategy and metric of %s',
  (name, game) => {
    const section = games.split(/^## /m).find((text) => text.startsWith(`\`${name}\``));
    for (const [rule, { default: value }] of Object.entries(game.rules)) {
      expect(section).toContain(`| \`${rule}\` | ${[value].flat().join(', ')} |`);
    }
    const named = { ...game.metrics, ...(name === 'battle' && strategiesOf(game)) };
    for (const each of Object.keys(named)) expect(section).toContain(`| \`${each}\` |`);
  },
);

test('the page on games gives the exact chance under each other reading of a house rule', () => {
  const cases = JSON.parse(read('test/expected.json'));
  const rows = [...games.matchAll(/\| `(\w+)=([\w-]+)`[^|]*\| ([\d.]+)% \|/g)];
  expect(rows).toHaveLength(7);
  for (const [, rule, value, percent] of rows) {
    expect((cases.find(({ rules }) => String(rules[rule]) === value).winRate * 100).toFixed(2)).toBe(percent);
  }
});

test('the page on experiments has every key, and examples that mean what it says', async () => {
  const keys = Object.keys(JSON.parse(read('experiment.schema.json')).properties);
  expect(keys.filter((key) => !experiments.includes(key === '$schema' ? '`$schema`' : `| \`${key}\` |`))).toEqual([]);
  const plans = await Promise.all(
    blocks(experiments, 'yaml').map((text) => {
      const file = join(scratch(), 'battle.yaml');
      writeFileSync(file, text);
      return planFor(file);
    }),
  );
  expect(plans.map(({ cells }) => cells.length)).toEqual([6, 3, 2]);
  const { operands, flags } = await parse(blocks(experiments, 'sh')[0].trim().split(' ').slice(1));
  expect(await planFor(operands[0], experimentFlags(flags))).toEqual(plans[0]);
});

test.each(Object.keys(commands))('the reference has sim %s, and every flag in its help', async (name) => {
  const firstColumn = read('docs/reference/command-line.md')
    .match(/^\|[^|]*/gm)
    .join('');
  expect(firstColumn).toMatch(new RegExp(`\`sim ${name}\\b`));
  const help = await parse([name, '--help']);
  expect(help).toContain(`sim ${name}`);
  const besideKeys = experiments.match(/(?<=^\| `\w+` \| `)--[\w-]+/gm);
  const listed = [...firstColumn.match(/--[\w-]+/g), ...besideKeys, '--help', '--version'];
  expect((help.match(/--[a-z][\w-]*/g) ?? []).filter((flag) => !listed.includes(flag))).toEqual([]);
});
