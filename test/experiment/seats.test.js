import { expect, test } from 'vitest';
import { Seatings } from '../../src/engine/seatings.js';
import { roundRobinTables } from '../../src/experiment/tables.js';
import { exact } from '../../src/node/index.js';
import { presenterOf } from '../../src/report/presenters/presenters.js';
import { times } from '../support/chance.js';
import { planFor, simulate } from '../support/simulate.js';

/** Each seat names a number and scores it, plus ten times the number of the seat before. */
const neighbours = {
  name: 'neighbours',
  setup: () => ({
    players: 3,
    actions: [1, 2, 3],
    start: () => ({}),
    step(_state, table) {
      const named = table.askAll();
      table.finish(named.map((own, seat) => own + 10 * named[(seat + 2) % 3]));
    },
  }),
};

/** Five picks and then a roll against their sum. A plain card adds 1, as does the blank, and the dragon 4. */
const POWER = { plain: 1, blank: 1, dragon: 4, weak: 0, feeble: 0, faint: 0 };
const cards = {
  name: 'cards',
  setup: () => ({
    players: 1,
    actions: ({ picks }) => (picks === 0 ? ['dragon'] : Object.keys(POWER)),
    start: () => ({ picks: 0, power: 0 }),
    step(state, table) {
      state.power += POWER[table.ask(0)];
      if (++state.picks === 5) table.pick([state.power, 20 - state.power]) === 0 ? table.win(0) : table.lose();
    },
  }),
};

test.each([
  [3, 6],
  [4, 24],
  [5, 120],
  [6, 60],
  [7, 42],
  [8, 112],
])('%i players sit in %i different orders, with even seats and neighbours', (players, count) => {
  const seatings = Seatings.mixing(players);
  const orders = times(seatings.count, (rotation) => times(players, (seat) => seatings.playerIn(seat, rotation)));
  expect([orders.length, new Set(orders.map(String)).size]).toEqual([count, count]);
  const counts = (keys) => new Set([...new Set(keys)].map((key) => keys.filter((each) => each === key).length));
  const seats = orders.flatMap((order) => order.map((player, seat) => `${player} ${seat}`));
  const pairs = orders.flatMap((order) => order.map((player, seat) => `${player} ${order[(seat + 1) % players]}`));
  expect([counts(seats), counts(pairs)]).toEqual([new Set([count / players]), new Set([count / (players - 1)])]);
});

test('with --seats, swapping changes the neighbours', async () => {
  const { cells } = await simulate({ game: neighbours, seats: ['1', '2', '3'], swapSeats: true, n: 600, seed: 1 });
  expect(cells[0].scores.map(({ mean }) => mean)).toEqual([26, 22, 18]);
});

test.each([
  [{ seats: '1,2' }, /names 2 strategies, but neighbours has 3 players/],
  [{ seats: '1,2,3', opponents: ['1'] }, /cannot go with --opponent/],
  [{ strategies: ['1', '2'], roundRobin: true, minimize: 'length' }, /same for everyone/],
])('%j is refused', (settings, message) => expect(planFor({ game: neighbours, ...settings })).rejects.toThrow(message));

test('a round robin has as many strategies at a table as it can', () => {
  expect(roundRobinTables(4, 3).map((table) => table.join(''))).toEqual(['012', '013', '023', '123']);
  expect(roundRobinTables(2, 4).map((table) => table.join(''))).toEqual(['0001', '0011', '0111']);
});

test('a round robin of three ranks by the objective, in its direction', async () => {
  const experiment = { game: neighbours, strategies: ['1,2,3'], roundRobin: true, minimize: 'score', n: 6000, seed: 1 };
  const [{ ranking }] = (await simulate(experiment)).roundRobins;
  expect(ranking.map(({ strategy, objective, beats }) => `${strategy} ${objective.value} ${beats}`)).toEqual([
    '3 18 2',
    '2 22 1',
    '1 26 0',
  ]);
});

test('a ban finds the overpowered card and clears the blank, and gives way where there is no other choice', async () => {
  const { comparisons } = await simulate({
    game: cards,
    strategies: ['random'],
    ban: ['dragon', 'blank'],
    n: 2e4,
    seed: 1,
  });
  const [dragon, blank] = comparisons.filter(({ baseline }) => baseline === 1);
  expect([dragon.verdict, dragon.method, blank.verdict]).toEqual(['worse', 'paired', 'no clear difference']);
  // Each of four free picks falls from 1 to 0.4 of the 20 points.
  expect(dragon.difference.low).toBeLessThan(-0.12);
  expect(dragon.difference.high).toBeGreaterThan(-0.12);
});

test('an action that only good play reaches can be banned, with a warning', async () => {
  const game = {
    name: 'tower',
    setup: () => ({
      players: 1,
      actions: ({ floor }) => (floor < 30 ? ['go up', 'leave'] : ['take crown', 'leave']),
      start: () => ({ floor: 0 }),
      step(state, table) {
        const action = table.ask(0);
        if (action === 'go up') state.floor++;
        else action === 'leave' ? table.lose() : table.win(0);
      },
    }),
  };
  const { cells, warnings } = await simulate({ game, strategies: ['optimal'], ban: ['take crown'], n: 10, seed: 1 });
  expect(cells.map(({ wins }) => wins[0])).toEqual([10, 0]);
  expect(warnings.join()).toContain("never had 'take crown' as a choice");
  for (const ban of ['take crwn', 'up']) await expect(planFor({ game, ban: [ban] })).rejects.toThrow('Cannot ban');
});

test('so can a rare one that is written in numbers, unless it looks like a slip', async () => {
  const ways = (floor) => (floor < 60 ? ['4+1', '3+2', '5'] : ['7+2', '5']);
  const game = {
    name: 'stairs',
    setup: () => ({
      players: 1,
      actions: ({ floor }) => (floor === 0 ? ['6+1'] : ways(floor)),
      start: () => ({ floor: 0 }),
      step(state, table) {
        const action = table.ask(0);
        if (action === '5') table.lose();
        else if (action === '7+2') table.win(0);
        else state.floor++;
      },
    }),
  };
  const { cells, warnings } = await simulate({ game, strategies: ['optimal'], ban: ['7+2'], n: 10, seed: 1 });
  expect(cells.map(({ wins }) => wins[0])).toEqual([10, 0]);
  expect(warnings.join()).toContain("never had '7+2' as a choice");
  await expect(planFor({ game, ban: ['1+4'] })).rejects.toThrow("Did you mean '4+1'?");
  for (const ban of ['72+2', '7*2', '6+1']) await expect(planFor({ game, ban: [ban] })).rejects.toThrow('Cannot ban');
});

test('the sentence on bans follows the direction, and counts gains', async () => {
  const { finding } = await exact({ game: neighbours, seats: ['random,1,1', '2,1,1'], ban: ['3'], minimize: 'score' });
  expect(finding).toMatch(/of which none shows a loss; banning 3 is a gain in 1\.$/);
  expect((await exact({ game: neighbours, seats: 'random,1,1', ban: ['1'], minimize: 'score' })).finding).toBe(
    'Without 1, random against 1 does worse by 0.500000: its mean score goes from 12.000000 to 12.500000.',
  );
});

test('a round robin names all its level leaders', async () => {
  const game = { ...neighbours, strategies: { low: '1', also: () => 1, high: '3' } };
  const { finding } = await exact({ game, strategies: ['low', 'also', 'high'], roundRobin: true, maximize: 'score' });
  expect(finding).toBe('No strategy beats every rival; low and also have the highest mean score, 21.000000.');
});

test('the page charts each player of a line-up, and each ban against no ban', async () => {
  const result = await exact({ game: neighbours, seats: 'random,1,2', ban: ['1', '3'], maximize: 'score' });
  const charts = presenterOf(result).charts();
  const drawn = (title) =>
    charts.find((each) => each.title === title)?.views[0].spec.data.values.map(({ label, text }) => [label, text]);
  expect(drawn('What each ban changes')).toEqual([
    ['1', '+0.500000'],
    ['3', '-0.500000'],
  ]);
  expect(drawn('How each player does')).toEqual([
    ['1: random', '22.000000'],
    ['2: 1', '21.000000'],
    ['3: 2', '12.000000'],
  ]);
  expect(drawn('Distance from the leader')).toBeUndefined();
});

test('a ban is refused if it is misspelt, or if the strategy insists', async () => {
  await expect(planFor({ game: cards, ban: ['dragn'] })).rejects.toThrow("Did you mean 'dragon'?");
  const stubborn = ({ picks }) => (picks === 0 ? 'dragon' : 'plain');
  const experiment = { game: cards, strategies: [stubborn], n: 10, seed: 1 };
  await expect(simulate({ ...experiment, ban: ['plain'] })).rejects.toThrow('insists on it');
  const { cells } = await simulate({ ...experiment, ban: ['dragon'] });
  expect(cells[1].wins).toEqual(cells[0].wins);
});
