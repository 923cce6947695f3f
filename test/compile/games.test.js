import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { Machine } from '../../src/compile/machine.js';
import { die } from '../../src/node/index.js';
import { fromRoot, scratch, sim } from '../support/sim.js';
import { simulate } from '../support/simulate.js';
import { playBoth } from './both.js';

const file = (path, more) => ({ game: fromRoot(path), ...more });

const COMPILED = {
  goal: { game: 'goal' },
  'goal with 70 dice': { game: 'goal', rules: { dice: 70, winOn: [245], bustOn: [240, 250] } },
  battle: { game: 'battle', strategies: ['defensive'] },
  'battle with a strategy that looks': { game: 'battle', strategies: ['comeback'], swapSeats: true },
  'battle with a mix': { game: 'battle', strategies: [{ name: 'mix', mix: { '0/5/2/0': 2, '1/2/0/4': 1 } }] },
  'battle, die by die': { game: 'battle', rules: { dice: 14 } },
  'battle with more dice than a few games build': { game: 'battle', rules: { dice: 40 } },
  'battle, solved': { game: 'battle', strategies: ['nash'], rules: { dice: 4 } },
  'battle with other house rules': {
    game: 'battle',
    rules: { speedTie: 'simultaneous', speedBy: 'successes', penaltyWhen: 'success' },
  },
  mud: { game: 'mud' },
  'mud for five': { game: 'mud', rules: { players: 5, headStart: 1 } },
  pig: file('examples/pig.ts'),
  'pig, solved': file('examples/pig.ts', {
    rules: { target: 12 },
    strategies: ['optimal'],
    opponents: ['random'],
    swapSeats: true,
  }),
  'pig, cut short': file('examples/pig.ts', { maxSteps: 60 }),
  risk: file('examples/risk.ts'),
  twelve: file('examples/twelve.ts', { strategies: ['stand'], opponents: ['random'], swapSeats: true }),
  dragon: file('examples/dragon.ts', { strategies: ['careful'], opponents: ['random'], swapSeats: true }),
  template: file('templates/game.ts'),
  chutes: file('test/games/chutes.ts', { rules: { players: 3 } }),
  skirmish: file('test/games/skirmish.ts'),
  'skirmish at random': file('test/games/skirmish.ts', { strategies: ['random'] }),
  zombie: file('test/games/zombie.ts', { strategies: ['table'] }),
  liars: file('test/games/liars.ts'),
  noughts: file('test/games/noughts.ts'),
};

async function expectCompiled(experiment, range) {
  const { plain, compiled, handedOver, obstacle } = await playBoth(experiment, range);
  expect(obstacle).toBeUndefined();
  expect(compiled).toEqual(plain);
  expect(handedOver).toBeLessThan(0.03);
}

describe('these compile, and give the same games', () => {
  test.each(Object.keys(COMPILED))('%s', (name) => expectCompiled(COMPILED[name]));

  test("the tutorial's game", async () => {
    const game = join(scratch(), 'summit.ts');
    writeFileSync(game, /```ts summit.ts\n(.*?)```/s.exec(readFileSync(fromRoot('docs/tutorial.md'), 'utf8'))[1]);
    await expectCompiled({ game });
  });

  test.each([2 ** 31, 2 ** 32])('games around number %d', (middle) =>
    expectCompiled(COMPILED['battle with a strategy that looks'], { first: middle - 301, count: 1000 }),
  );
});

const d6 = die(6);
/** Each step has one chance in `odds` of doing something rare. */
const gameWhere = (odds, rarely, strategy = () => 'go') => ({
  name: 'rare',
  metrics: { seen: {} },
  setup: (_rules, { seen }) => ({
    players: 1,
    actions: ['go'],
    start: () => ({ value: 1, list: [1, 2], rare: false }),
    step(state, table) {
      table.ask(0);
      state.rare = table.pick([odds - 1, 1]) === 1;
      if (state.rare) rarely(state, table, seen);
      table.add(seen, Math.floor((state.value * 4) % 1000) + state.list.length);
      if (table.roll(d6) === 1) table.win(0);
    },
  }),
  strategies: { own: strategy },
});

describe('a game that meets something doubtful is played plain', () => {
  test.each(
    Object.entries({
      overflow: (state) => Object.assign(state, { value: 2 ** 31 }),
      'a large number': (state) => {
        state.value += 2 ** 30;
      },
      'a fraction': (state) => {
        state.value /= 4;
      },
      'an index out of range': (state) => {
        state.list[state.value + 4] = 1;
      },
      'a longer list': (state) => state.list.push(...state.list),
      'a sort whose order goes round in a circle': (state) => {
        const hands = [1, 2, 3, 4].map((id) => (id * state.value) % 3);
        state.value = 1 + hands.sort((a, b) => [0, 1, -1][(a - b + 3) % 3])[0];
      },
      'a new field': (state) => {
        state.extra = 1;
      },
      'code that does not compile': (state) => {
        state.value = JSON.stringify(state.list).length;
      },
    }),
  )('%s', async (_, rarely) => {
    const { plain, compiled, handedOver } = await playBoth({ game: gameWhere(1000, rarely) }, { count: 4000 });
    expect(compiled).toEqual(plain);
    expect(handedOver).toBeGreaterThan(0);
  });

  test.each(
    Object.entries({
      'a throw': [
        () => {
          throw new Error('rare');
        },
      ],
      'a seat that is not there': [(state, table) => table.roll(d6, state.value)],
      'a fraction of a count': [(state, table, seen) => table.add(seen, state.value / 2)],
      'an illegal action': [() => {}, ({ rare }) => (rare ? 'stop' : 'go')],
    }),
  )('%s is the same fault, in the same game', async (_, parts) => {
    const fault = (engine) =>
      simulate({ game: gameWhere(50_000, ...parts), seed: 'late', n: 1e5, engine }).catch(({ message, game }) => ({
        message,
        game,
      }));
    const plain = await fault('plain');
    // Or else the trial would meet it, and nothing would be compiled.
    expect(plain.game).toBeGreaterThan(200);
    expect(await fault('compiled')).toEqual(plain);
  });
});

describe('tracks', () => {
  const walk = (ticks, value = ({ at }) => at / 4) => ({
    name: 'walk',
    tracks: { place: {}, luck: { perPlayer: true } },
    setup: (_rules, { place, luck }) => ({
      players: 2,
      countsLength: true,
      start: () => ({ at: 0 }),
      step(state, table) {
        const roll = table.roll(d6);
        state.at += roll;
        if (roll > 2) table.track(place, value(state));
        for (let left = ticks(roll, table); left > 0; left--) table.tick();
        if (roll < 5) table.track(luck, roll, roll % 2);
        if (table.pick([60, 1]) === 1) table.win(roll % 2);
      },
    }),
  });

  test('are followed through steps without a tick, through long games and up to the cap', () =>
    expectCompiled({ game: walk((roll) => (roll === 3 ? 0 : 1)), maxSteps: 250, swapSeats: true }));

  test('are left to the plain player in a game that ticks twice in a step', async () => {
    const { plain, compiled, handedOver } = await playBoth({ game: walk((_, table) => 1 + table.pick([999, 1])) });
    expect(compiled).toEqual(plain);
    expect(handedOver).toBeGreaterThan(0);
  });

  test.each([
    ['NaN', ({ at }) => (at > 1500 ? Infinity : 0.5) * 0],
    ['flag', ({ at }) => at > 1500 || at],
    ['huge number', ({ at }) => (at > 1500 ? 2 ** 31 + 1 : at)],
  ])('a rare %s is the same fault, in the same game', async (_, value) => {
    const game = walk(() => 1, value);
    const fault = (engine) =>
      simulate({ game, seed: 'late', n: 2e4, engine }, {}, { taskGames: 2e4 }).catch(({ message, game }) => ({
        message,
        game,
      }));
    const plain = await fault('plain');
    expect(plain.message).toContain('The track place takes');
    expect(plain.game ?? Infinity).toBeGreaterThan(200);
    expect(await fault('compiled')).toEqual(plain);
  });
});

test('the first attempt is kept, and is the one that is compared, where a later one does worse', async () => {
  const step = (state, table) => {
    // Only the first attempt trusts that the three numbers are small, and so can list all that comes of them.
    const distance = Math.round(Math.hypot(...state.dice));
    state.dice = [table.roll(d6), table.roll(d6), table.roll(d6)];
    if (table.pick([49, 1]) === 1) new Date(0);
    if (table.roll(d6) < 3) table.win(0, [distance]);
  };
  const game = { name: 'far', setup: () => ({ players: 1, start: () => ({ dice: [1, 1, 1] }), step }) };
  const play = vi.spyOn(Machine.prototype, 'play');
  const { plain, compiled } = await playBoth({ game });
  const machines = [...play.mock.contexts];
  play.mockRestore();
  expect(compiled).toEqual(plain);
  // Three are tried out, and the first is then compared with the plain player.
  expect(new Set(machines.slice(0, 3)).size).toBe(3);
  expect(machines.indexOf(machines[3])).toBe(0);
});

test('a rare look at the state through another variable sees the game as it stands', async () => {
  let current;
  const setup = () => ({
    players: 1,
    start() {
      current = { rolls: 0 };
      return current;
    },
    step(state, table) {
      state.rolls++;
      if (table.pick([2000, 1]) === 1) table.win(0, [current.rolls]);
      else if (table.roll(d6) === 1) table.lose([0]);
    },
  });
  const { plain, compiled, handedOver } = await playBoth({ game: { name: 'held', setup } }, { count: 4000 });
  expect(compiled).toEqual(plain);
  expect(handedOver).toBeGreaterThan(0);
});

test('a game that goes differently when it is compiled gets a warning, and the plain result', async () => {
  // Its text, from which it is compiled, says the opposite of what it does.
  const step = (_, table) => table.win(0);
  const { toString: textOf } = Function.prototype;
  const spy = vi.spyOn(Function.prototype, 'toString').mockImplementation(function () {
    return this === step ? '(_, table) => table.lose()' : textOf.call(this);
  });
  const game = { name: 'two-faced', setup: () => ({ players: 1, start: () => ({}), step }) };
  const { cells, warnings } = await simulate({ game, n: 1000, engine: 'compiled' }).finally(() => spy.mockRestore());
  expect(cells[0].wins).toEqual([1000]);
  expect(warnings).toEqual([expect.stringContaining('Game 1 went differently when it was compiled')]);
});

describe('--engine', () => {
  test('compiled refuses with the line and the reason', async () => {
    const { status, stderr } = await sim([
      'run',
      fromRoot('test/games/yahtzee.ts'),
      '--strategy',
      'random',
      '--engine',
      'compiled',
      '-n',
      '10',
    ]);
    expect(status).toBe(2);
    expect(stderr).toMatch(/cannot be compiled: .*yahtzee\.ts:47: with its loops written out, a step is too much code/);
    expect(stderr).not.toContain('sim resume');
  });

  test.each([
    [{ strategies: ['counter'], rules: { dice: 2 } }, 'a strategy has memory'],
    [{ rng: 'alea' }, 'only the generator xoshiro'],
  ])('%j is played plain', async (more, reason) => {
    expect((await playBoth({ game: 'battle', ...more })).obstacle).toContain(reason);
  });

  test('sim check says whether a game compiles, and what stands in the way', async () => {
    const checked = async (path) => (await sim(['check', fromRoot(path), '-n', '20'])).stdout;
    expect(await checked('examples/pig.ts')).toContain('It compiles');
    expect(await checked('examples/shut-the-box.ts')).toMatch(/runs as plain TypeScript.*\n.*shut-the-box\.ts:\d+: /);
  });
});
