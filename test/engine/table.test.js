import { describe, expect, test } from 'vitest';
import { nextStep } from '../../src/engine/next-step.js';
import { withDefaults } from '../../src/engine/rules.js';
import { RuleSet } from '../../src/engine/ruleset.js';
import { checkFile } from '../../src/node/check.js';
import { die, exact } from '../../src/node/index.js';
import { fromRoot } from '../support/sim.js';
import { simulate } from '../support/simulate.js';

const d6 = die(6);
const gameThat = (act, strategy = () => 'go') => ({
  name: 'toy',
  metrics: { storms: {}, hits: { perPlayer: true } },
  setup: (_rules, metrics) => ({
    players: 2,
    actions: ['go'],
    start: () => ({}),
    step(_state, table) {
      act(table, metrics);
      table.win(0);
    },
  }),
  strategies: { mine: strategy },
});

const commands = {
  run: (game) => simulate({ game, n: 5, seed: 1 }),
  exact: (game) => exact({ game }),
};
const probe = async (game) => nextStep(new RuleSet(game, withDefaults({}, {})), {}, ['Ann', 'Bob']);

describe.each(Object.entries({ ...commands, play: probe }))('the table of %s', (_name, command) => {
  test('holds the documented calls and no more', async () => {
    let names;
    await command(
      gameThat((table) => {
        names = Reflect.ownKeys(table);
      }),
    );
    expect(names.sort().join(' ')).toBe(
      'add ask askAll count deal draw finish lose name pick roll say shuffle tick track win',
    );
  });

  test.each([
    [(table) => table.end(0), /There is no table\.end\. Choose from roll/],
    [(table) => table.state, /There is no table\.state/],
    [(table) => (table.result = 1), /table\.result cannot be set/],
    [(table) => (table.roll = () => 6), /read only property 'roll'/],
    [(table, { hits }) => table.count(hits), /hits is per player/],
    [(table, { storms }) => table.count(storms, 1), /storms needs perPlayer/],
  ])('refuses %s', async (act, message) => {
    await expect(command(gameThat(act))).rejects.toThrow(message);
  });

  test.each([-1, 1.5, 2, 31, 32, '0', null, Number.NaN])('refuses the seat %j', async (seat) => {
    for (const act of [
      (table, { hits }) => table.count(hits, seat),
      (table) => table.roll(d6, seat),
      (table) => table.pick([1, 1], seat),
      (table) => table.ask(seat),
    ]) {
      await expect(command(gameThat(act))).rejects.toThrow(/There is no seat/);
    }
  });

  test('refuses what is not a metric', async () => {
    for (const wrong of [
      () => 0,
      () => 32,
      () => undefined,
      () => 'hits',
      (hits) => hits + 2,
      (hits) => hits - 1,
      String,
    ]) {
      for (const seat of [undefined, 0]) {
        const game = gameThat((table, { hits }) => table.count(wrong(hits), seat));
        await expect(command(game)).rejects.toThrow(/take a metric/);
      }
    }
  });
});

test.each(Object.entries(commands))("a strategy's luck in %s has only roll and pick", async (_name, command) => {
  const using = (use) =>
    gameThat(
      (table) => table.ask(0),
      (_view, _seat, luck) => use(luck) && 'go',
    );
  await command(using((luck) => luck.roll(d6) + luck.pick([1, 1])));
  await expect(command(using((luck) => luck.stream))).rejects.toThrow(/no luck\.stream\. Choose from roll or pick/);
  await expect(command(using((luck) => (luck.chance = 1)))).rejects.toThrow(/luck\.chance cannot be set/);
});

test.each([
  ['private-method.ts', /private-method\.ts:12: There is no table\.end/],
  ['bad-seat.js', /bad-seat\.js:10: There is no seat -1/],
])('%s fails its check, at its line', async (file, message) => {
  await expect(checkFile(fromRoot(`test/faults/${file}`), undefined, { n: 5 }, {})).rejects.toThrow(message);
});
