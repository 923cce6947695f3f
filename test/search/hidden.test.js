import { die } from 'dicesim';
import { describe, expect, test } from 'vitest';
import twelve from '../../examples/twelve.ts';
import { Match } from '../../src/engine/match.js';
import { Streams } from '../../src/engine/random/streams.js';
import { Effort } from '../../src/search/effort.js';
import { Imagination } from '../../src/search/hidden/imagination.js';
import { Sightings } from '../../src/search/hidden/sightings.js';
import { searchPlayer } from '../../src/search/searcher.js';
import { Words } from '../../src/search/words.js';
import liars from '../games/liars.ts';
import { gameWith, seeds, sharesOf, taskFor } from './support.js';

/** What a seat imagines when it is asked in the last of these states, having seen each after a step. */
function imagined(task, seat, states, seed) {
  const sightings = new Sightings(task.ruleSet, seat);
  for (const state of states) sightings.afterStep(state);
  sightings.beforeChoice(states.at(-1));
  return new Imagination(task, sightings, new Effort()).states(seed);
}

function chosen(task, seat, states, seed) {
  const mind = searchPlayer(task).eachGame();
  for (const state of states) mind.observe([], state, seat);
  return mind.choose(states.at(-1), seat, new Words(seed));
}

const bidding = (hands) => [
  { seat: 0, hands, history: [] },
  { seat: 1, hands, history: ['1x4'] },
];

describe('the same views over different hidden states give the same choices', () => {
  test('whatever the other hand is', () => {
    const task = taskFor(liars, { budget: 20 });
    const [first, ...others] = [1, 4, 6].map((face) =>
      seeds(20).map((seed) => chosen(task, 1, bidding([[face], [4]]), seed)),
    );
    expect(new Set(first).size).toBeGreaterThan(1);
    for (const choices of others) expect(choices).toEqual(first);
  });

  test('however many steps went by unseen', () => {
    const task = taskFor(twelve, { budget: 20, rules: { players: 2, limit: 3 } });
    const deck = [4, 4, 4, 4, 4, 4];
    const stood = [{ seat: 1, deck, hands: [0, 0] }];
    const drew = [1, 2, 3].map((hand) => ({ seat: 0, deck: deck.with(0, 4 - hand), hands: [hand, 0] }));
    const choices = (states) => seeds(30).map((seed) => chosen(task, 1, states, seed));
    expect(new Set(choices(stood)).size).toBe(2);
    expect(choices([...drew, { ...drew[2], seat: 1 }])).toEqual(choices(stood));
  });

  test('so it guesses a secret die no more often than chance allows', () => {
    const d6 = die(6);
    const game = gameWith({
      players: 1,
      start: () => ({ secret: 0 }),
      view: () => ({}),
      actions: [1, 2, 3, 4, 5, 6],
      step(state, table) {
        if (state.secret === 0) state.secret = table.roll(d6, 0);
        else if (table.ask(0) === state.secret) table.win(0);
        else table.lose();
      },
    });
    const task = taskFor(game, { budget: 24 });
    const match = new Match(task.ruleSet, [searchPlayer(task)], new Streams('1'));
    const wins = seeds(600).filter((number) => {
      match.begin(number + 1);
      while (match.ending() === undefined) match.takeStep();
      return match.ending().seats.length > 0;
    });
    expect(Math.abs(wins.length - 100)).toBeLessThan(3 * Math.sqrt(600 * (1 / 6) * (5 / 6)));
  });
});

test('it favours none of three hiding places that are alike', () => {
  const game = gameWith({
    players: 2,
    start: () => ({ place: -1 }),
    view: ({ place }) => ({ isHidden: place >= 0 }),
    actions: [0, 1, 2],
    step(state, table) {
      if (state.place < 0) state.place = table.ask(0);
      else table.win(table.ask(1) === state.place ? 1 : 0);
    },
  });
  const task = taskFor(game, { budget: 30 });
  const shares = sharesOf(seeds(600).map((seed) => chosen(task, 1, [{ place: 0 }], seed)));
  for (const place of [0, 1, 2]) expect(Math.abs(shares[place] - 1 / 3)).toBeLessThan(0.06);
});

describe('imagined states', () => {
  test('are as likely as what was seen makes them', () => {
    const game = gameWith({
      players: 1,
      start: () => ({ coin: -1, flips: [] }),
      view: ({ flips }) => ({ flips }),
      actions: [0, 1],
      step(state, table) {
        if (state.coin < 0) state.coin = table.pick([3, 1]);
        else if (state.flips.length < 4) state.flips.push(table.pick(state.coin === 0 ? [1, 1] : [1, 4]));
        else table.finish([table.ask(0)]);
      },
    });
    const seen = [[], [1], [1, 1], [1, 1, 0], [1, 1, 0, 1]].map((flips) => ({ coin: 0, flips }));
    const coins = seeds(10).flatMap((seed) =>
      imagined(taskFor(game, { budget: 2000 }), 0, seen, seed).map(({ coin }) => coin),
    );
    const [fair, loaded] = [0.75 * 0.5 ** 4, 0.25 * 0.8 ** 3 * 0.2];
    expect(Math.abs(sharesOf(coins)[1] - loaded / (fair + loaded))).toBeLessThan(0.04);
  });

  test('take a hint from the moves of others, where the rollouts say how they play', () => {
    const honest = liars.strategies.honest.setup({ dice: 1, wildOnes: true });
    const fours = (task) =>
      sharesOf(
        seeds(8).flatMap((seed) => imagined(task, 1, bidding([[2], [3]]), seed).map(({ hands }) => hands[0][0])),
      )[4];
    expect(Math.abs(fours(taskFor(liars, { budget: 2000 })) - 1 / 6)).toBeLessThan(0.03);
    // A whim makes this bid one time in ten, with any of the six faces.
    const likely = (7 / 8 + 1 / 80) / (7 / 8 + 6 / 80);
    expect(Math.abs(fours(taskFor(liars, { budget: 8000, rollouts: honest })) - likely)).toBeLessThan(0.03);
  });

  test('are found for a rare hand of five dice', () => {
    const states = imagined(
      taskFor(liars, { rules: { dice: 5 } }),
      1,
      bidding([
        [1, 2, 3, 4, 5],
        [6, 6, 6, 6, 6],
      ]),
      1,
    );
    expect(new Set(states.map(({ hands }) => String(hands[1])))).toEqual(new Set(['6,6,6,6,6']));
    expect(new Set(states.map(({ hands }) => String(hands[0]))).size).toBeGreaterThan(20);
  });

  test.each(['deal', 'shuffle'])('are found all through a game with 52 cards that uses %s', (call) => {
    const cards = [...'SHDC'].flatMap((suit) => seeds(13).map((rank) => ({ suit, rank })));
    const draw = (deck, table) => (call === 'deal' ? table.deal(deck) : deck.pop());
    const game = gameWith({
      players: 2,
      start: () => ({ deck: structuredClone(cards), hands: [], played: [] }),
      view: ({ hands, played }, seat) => ({ hand: hands[seat].toSorted((a, b) => a.rank - b.rank), played }),
      actions: ({ hands }, seat) => hands[seat],
      step(state, table) {
        const { deck, hands, played } = state;
        if (hands.length === 0) {
          if (call === 'shuffle') table.shuffle(deck);
          state.hands = [0, 1].map(() => seeds(5).map(() => draw(deck, table)));
          return;
        }
        const seat = played.length % 2;
        const card = table.ask(seat);
        played.push(...hands[seat].splice(hands[seat].indexOf(card), 1));
        hands[seat].push(draw(deck, table));
        if (played.length === 8) table.finish([0, 1].map((each) => played[each + 6].rank));
      },
    });
    const task = taskFor(game);
    const first = ({ hand }) => match.state.hands.flat().find((card) => card === hand[0]);
    const match = new Match(task.ruleSet, [first, first], new Streams(call));
    const sightings = new Sightings(task.ruleSet, 1);
    const imagination = new Imagination(task, sightings, new Effort());
    for (match.begin(1); match.ending() === undefined; ) {
      const { state } = match;
      const asked = state.played.length % 2 === 1;
      if (asked) {
        sightings.beforeChoice(state);
        const states = imagination.states(state.played.length);
        for (const each of states) expect(task.ruleSet.view(each, 1)).toEqual(task.ruleSet.view(state, 1));
        expect(new Set(states.map(({ hands }) => JSON.stringify(hands[0]))).size).toBeGreaterThanOrEqual(4);
      }
      match.takeStep();
      if (asked) sightings.chose(state.played.at(-1));
      sightings.afterStep(state);
    }
    expect(sightings.list.filter(({ options }) => options)).toHaveLength(4);
  });
});

describe('a view that says nothing of how to reach it', () => {
  const d30 = die(30);
  const play = {
    players: 1,
    start: () => ({ code: -1, secret: 0 }),
    view: ({ code }) => ({ code }),
    actions: ['low', 'high'],
    step(state, table) {
      if (state.code >= 0) return (table.ask(0) === 'high') === state.secret > 3 ? table.win(0) : table.lose();
      state.code = seeds(6).reduce((code) => 30 * code + table.roll(d30), 0);
      state.secret = table.roll(d30);
    },
  };
  const seen = [{ code: 123_456_789, secret: 1 }];

  test('is refused, and the true state is not used', () => {
    expect(() => chosen(taskFor(gameWith(play)), 0, seen, 1)).toThrow(
      /search found no state that fits what seat 1 has seen.* imagine\(view, seat, luck\)/,
    );
  });

  test("is played from the game's own imagine()", () => {
    const imagine = ({ code }, _seat, luck) => ({ code, secret: luck.roll(d30) });
    expect(chosen(taskFor(gameWith({ ...play, imagine })), 0, seen, 1)).toBe('high');
  });

  test('is not played from an imagine() that contradicts it', () => {
    const imagine = () => ({ code: 1, secret: 1 });
    expect(() => chosen(taskFor(gameWith({ ...play, imagine })), 0, seen, 1)).toThrow(
      'seat 1 would see something else',
    );
  });
});
