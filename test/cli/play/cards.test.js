import { describe, expect, test } from 'vitest';
import { gameFile, playOneGame } from '../../support/play.js';
import { fromRoot, sim, simJson } from '../../support/sim.js';

const secretCards = (fields) =>
  gameFile(`{ players: 2, actions: ['show'], ${fields},
    start: () => ({ deck: ['ace', 'king', 'queen', 'jack'], hands: [] }),
    step(state, table) {
      if (state.hands.length > 0) return table.ask(0), table.win(0);
      table.shuffle(state.deck);
      state.hands = [0, 1].map((seat) => [table.deal(state.deck, seat)]);
    } }`);
const played = async (path) => (await playOneGame([path, '--seed', '1'], ['Ann', '1'])).stdout;

describe.concurrent('cards by hand', () => {
  test("another seat's cards and the order of the deck stay hidden until the end", async () => {
    const path = secretCards('view: ({ hands }, seat) => ({ hand: hands[seat] })');
    const [{ lines }] = (await simJson(['replay', path, '1', '--seed', '1'])).steps;
    const [mine, theirs] = lines.slice(1).map(({ text }) => /(\w+)\.$/.exec(text)[1]);
    const [during, after] = (await played(path)).split('The cards, rolls and moves, now that they are no secret:');
    expect(during.match(/\b(ace|king|queen|jack)\b/g)).toEqual([mine]);
    expect(after).toContain(`${lines[0].text}\n  Ann is dealt ${mine}.\n  Computer is dealt ${theirs}.`);
  });

  test('in an open game the cards are told as they come, but not the order of a shuffle', async () => {
    expect(await played(secretCards("status: () => 'Cards'"))).toMatch(/shuffles 4 cards\.\n {2}Ann is dealt \w+\./);
  });

  test('a person draws their own card', async () => {
    const path = gameFile('{ players: 1, start: () => ({}), step(_, table) { table.deal([7], 0); table.win(0); } }');
    expect(await played(path)).toMatch(/Ann, press Enter to draw\.\s+Ann is dealt 7\./);
  });
});

describe.concurrent('before the deal', () => {
  test("Liar's Dice shows no hand", async () => {
    const stdout = await played(fromRoot('test/games/liars.ts'));
    expect(stdout).toMatch(/Bid 1: history \[\]\n.*Bid 2: hand \[\d\], history \[\]\n/s);
    expect(stdout).not.toContain('undefined');
  });

  test.each([
    ['view: ({ hands }, seat) => hands[seat]', 'Step 1\n'],
    ['view: ({ hands }, seat) => [hands[seat], 2]', 'Step 1: [–,2]\n'],
    ['view: ({ hands }) => ({ me: { hand: hands[0], pot: 2 }, sum: hands[0] * 2, top: null })', 'Step 1: me {pot 2}\n'],
    ['view: ({ hands }, seat) => ({ cards: hands[seat].length })', 'Step 1\n'],
    ["status: ({ hands }) => 'You hold ' + hands[0]", 'Step 1: You hold –\n'],
    ['status: ({ hands }) => hands[0].join()', 'Step 1\n'],
  ])('%s', async (fields, heading) => {
    const stdout = await played(secretCards(fields));
    expect(stdout).toContain(heading);
    expect(stdout).toContain('Ann wins after 2 steps.');
  });

  test('a replay shows no gap either', async () => {
    const { stdout } = await sim([
      'replay',
      secretCards("status: ({ hands }) => 'Hand ' + hands[0]"),
      '1',
      '--seed',
      '1',
    ]);
    expect(stdout).toContain('Step 1: Hand –\n');
  });
});
