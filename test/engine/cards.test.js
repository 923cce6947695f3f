import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { die } from '../../src/engine/dice/dice.js';
import { Match } from '../../src/engine/match.js';
import { Narrator } from '../../src/engine/narrator.js';
import { diceStream, nextWord, TABLE_STREAM } from '../../src/engine/random/stream.js';
import { Streams } from '../../src/engine/random/streams.js';
import { RuleSet } from '../../src/engine/ruleset.js';
import { Explorer } from '../../src/solve/explore/explorer.js';
import { Work } from '../../src/solve/work.js';
import { countsOf, enterGame, errorsOff, times } from '../support/chance.js';
import { gameFile } from '../support/play.js';
import { fromRoot, sim, simJson } from '../support/sim.js';
import { sum } from '../support/simulate.js';

const rulesOf = (step) => new RuleSet({ name: 'cards', setup: () => ({ players: 2, start: () => ({}), step }) }, {});

function begun(Kind = Match, game = 1) {
  const match = new Kind(
    rulesOf(() => {}),
    [],
    new Streams('cards'),
  );
  match.begin(game);
  return match;
}

/** What `use` returns in each of the solver's branches, with the branch's chance. */
function branchesOf(use) {
  const explorer = new Explorer(
    rulesOf((state, table) => Object.assign(state, { result: use(table) })),
    new Work({}),
    [],
  );
  const found = [];
  do {
    explorer.run({}, undefined);
    found.push([explorer.after.result, explorer.branches.chance]);
  } while (explorer.branches.next());
  return found;
}

describe('in a simulation', () => {
  test.each([
    [undefined, TABLE_STREAM],
    [1, diceStream(1)],
  ])('a deal for seat %s takes one word of its stream, and leaves the other cards in order', (seat, stream) => {
    enterGame('cards');
    const words = times(53, () => nextWord(stream));
    const { table } = begun();
    const [deck, expected] = times(2, () => times(52, (card) => card));
    for (const word of words.slice(0, 52)) {
      const [card] = expected.splice(Math.floor(((word >>> 0) / 2 ** 32) * expected.length), 1);
      expect([table.deal(deck, seat), deck]).toEqual([card, expected]);
    }
    expect(nextWord(stream)).toBe(words[52]);
  });

  test('a shuffle is the list itself, in the order that dealing would give', () => {
    fc.assert(
      fc.property(fc.array(fc.nat(5)), fc.integer({ min: 1, max: 999 }), (cards, game) => {
        const [deck, other] = [[...cards], [...cards]];
        expect(begun(Match, game).table.shuffle(deck, 0)).toBe(deck);
        const { table } = begun(Match, game);
        expect(deck).toEqual(cards.map(() => table.deal(other, 0)));
      }),
      { seed: 1 },
    );
  });

  test.each([
    ['deal', 4, (table, cards) => table.deal(cards)],
    ['shuffle', 24, (table, cards) => table.shuffle(cards)],
  ])('every %s is as likely as any other', (_, ways, use) => {
    const { table } = begun();
    const counts = countsOf(times(24_000, () => use(table, [1, 2, 3, 4])));
    expect(counts.size).toBe(ways);
    for (const count of counts.values()) expect(errorsOff(count, 24_000, 1 / ways)).toBeLessThan(4);
  });
});

test.each([
  [(table) => table.deal([]), 'no card left to deal'],
  [(table) => table.deal(52), 'table.deal() takes a list of cards; got 52'],
  [(table) => table.shuffle('abc'), 'table.shuffle() takes a list of cards'],
  [(table) => table.deal([1, 2], 2), /seat/i],
  [(table) => table.shuffle([1, 2], -1), /seat/i],
  [(table) => table.deal(Object.freeze([1, 2])), 'cannot be changed. Give it a copy'],
  [(table) => table.shuffle(Object.freeze([1, 2])), 'cannot be changed. Give it a copy'],
])('%s is refused by the simulator and the solver', (use, message) => {
  expect(() => use(begun().table)).toThrow(message);
  expect(() => branchesOf(use)).toThrow(message);
});

describe('in the solver', () => {
  test('equal cards are one branch, wherever they lie and in whatever order their fields are', () => {
    const deck = () => [{ rank: 1, red: true }, 'joker', { red: true, rank: 1 }, { rank: 1, red: false }];
    expect(branchesOf((table) => table.deal(deck()))).toEqual([
      [{ rank: 1, red: true }, 0.5],
      ['joker', 0.25],
      [{ rank: 1, red: false }, 0.25],
    ]);
  });

  test('a shuffle has one branch for each order that can be told apart', () => {
    const branches = branchesOf((table) => table.shuffle([...'ababc']).join(''));
    expect(new Set(branches.map(([order]) => order)).size).toBe(30);
    expect(branches.map(([, chance]) => chance)).toEqual(times(30, () => expect.closeTo(1 / 30, 15)));
  });

  test('three cards of 52 hold a pair as often as counting says', async () => {
    const path = gameFile(`{ players: 1, start: () => ({ deck: Array.from({ length: 52 }, (_, at) => at % 13) }),
      step({ deck }, table) {
        if (new Set([0, 1, 2].map(() => table.deal(deck, 0))).size < 3) table.win(0); else table.lose();
      } }`);
    const { cells } = await simJson(['exact', path, '--no-save']);
    expect(cells[0].winRate.value).toBeCloseTo(1 - (48 * 44) / (51 * 50), 13);
  });

  test('the example is solved as a search of every card solves it, and passes sim check', async () => {
    const best = (deck, showing, needed) => {
      if (needed === 0 || deck.length === 0) return Number(needed === 0);
      const after = (card, at) => best(deck.toSpliced(at, 1), card, needed - Number(card !== showing));
      const worth = (sign) => sum(deck.map((card, at) => (sign * (card - showing) < 0 ? 0 : after(card, at))));
      return Math.max(worth(1), worth(-1)) / deck.length;
    };
    const deck = [1, 1, 2, 2, 3, 3, 4, 4];
    const path = fromRoot('examples/higher-lower.ts');
    const { cells } = await simJson(['solve', path, '--set', 'ranks=4', '--set', 'calls=3', '--no-save']);
    expect(cells[0].value).toBeCloseTo(sum(deck.map((card, at) => best(deck.toSpliced(at, 1), card, 3))) / 8, 12);
    expect((await sim(['check', path, '--n', '30'])).status).toBe(0);
  });
});

test('sim check finds a deck that is kept outside the state', async () => {
  const path = gameFile(`((deck) => ({ players: 1, start: () => ({}), step(_, table) {
    if (table.shuffle(deck)[0] === 1) table.win(0); else table.lose();
  } }))([1, 2, 3])`);
  const { status, stdout, stderr } = await sim(['check', path]);
  expect([status, stdout + stderr]).toEqual([1, expect.stringContaining('outside')]);
});

test('the narrator tells the very cards that a simulation deals', () => {
  const play = ({ table }) => [
    ...[0, 0, 1, undefined].map((seat) => table.deal(['ace', 'king', 'queen'], seat)),
    table.roll(die(6)),
    table.deal([{ rank: 7, suit: 'clubs' }]),
    table.shuffle([1, 2, 3, 4]),
    table.shuffle([1, 2], 1),
  ];
  for (let game = 1; game <= 10; game++) {
    const narrator = begun(Narrator, game);
    const results = play(narrator);
    const [a, b, c, d, face, , four, two] = results;
    expect(results).toEqual(play(begun(Match, game)));
    expect(narrator.lines.map(({ text }) => text)).toEqual([
      `Player 1 is dealt ${a}, ${b}.`,
      `Player 2 is dealt ${c}.`,
      `The table deals ${d}.`,
      `The table rolls d6: ${face}.`,
      'The table deals {rank 7, suit clubs}.',
      `The table shuffles 4 cards: ${four.join(', ')}.`,
      `Player 2 shuffles 2 cards: ${two.join(', ')}.`,
    ]);
  }
});
