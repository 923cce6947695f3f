import { die, integer, solve } from 'dicesim';
import { describe, expect, test } from 'vitest';
import { nodeHost } from '../../src/node/host.js';
import { bestReplies, solveMatrixGame } from '../../src/solve/optimise/matrix-game.js';
import { gameOf } from '../support/games.js';

const d6 = die(6);
const saidOf = ({ cells, finding }) => [...cells[0].notes, finding].join(' ');
const byName = (names) => ({
  measure: (action) => Object.fromEntries(names.map((name) => [name, Number(name === action)])),
});

describe('a claim holds for all optimal play', () => {
  test('attack is not dead where it can stand in for big attack', async () => {
    const result = await solve({ game: 'battle', rules: { dice: 4, attackDamage: 5 } });
    const [{ onlyMix, useRange }] = result.cells;
    expect(onlyMix).toEqual([false, false]);
    // The mix in other-optimum.yaml.
    expect(useRange[0].attack.most).toBeCloseTo(3 * 0.266363118953 + 2 * 0.256118383608, 6);
    expect(useRange[0].attack.least).toBe(0);
    expect(saidOf(result)).not.toMatch(/dead|never/);
  });

  const hands = ['rock', 'paper', 'scissors', 'stone'];
  const withStone = {
    ...gameOf({}),
    rules: { flaw: integer(0, { min: -1 }) },
    setup: ({ flaw }) => ({
      players: 2,
      start: () => ({}),
      actions: flaw < 0 ? hands.slice(0, 3) : hands,
      notation: byName(flaw < 0 ? hands.slice(0, 3) : hands),
      step(_state, table) {
        const [one, two] = table.askAll().map((hand) => hands.indexOf(hand));
        if ((one === 3) !== (two === 3) && table.roll(d6) <= flaw) table.win(one === 3 ? 1 : 0);
        else if (one % 3 !== two % 3) table.win((one + 1) % 3 === two % 3 ? 1 : 0);
      },
    }),
  };

  test('a twin of rock can take any part of its third, and a flawed one is dead', async () => {
    const { cells, finding } = await solve({ game: withStone, sweep: { flaw: [-1, 0, 1] } });
    expect(cells.map(({ onlyMix }) => onlyMix[1])).toEqual([true, false, true]);
    const third = expect.closeTo(1 / 3, 8);
    for (const ranges of cells[1].useRange)
      expect(ranges).toMatchObject({ stone: { least: 0, most: third }, paper: { least: third, most: third } });
    expect(cells[2].notes.join()).toMatch(/any stone.*dead weight/);
    expect(finding).toMatch(/uses every category under 1 of 3 rule sets: flaw=-1\. Some optimal play.*: flaw=0\.$/);
  });

  test.each([
    [4, false, /never opens with any club:/],
    [3, true, /Only one \w+, sword,.*never opens with any axe or club:/],
  ])('with moves in turn, an axe that wins on %i faces', async (faces, isOnlyOne, claim) => {
    const winning = { sword: 4, axe: faces, club: 1 };
    const game = gameOf({
      players: 2,
      actions: Object.keys(winning),
      notation: byName(Object.keys(winning)),
      step: (_state, table) => table.win(winning[table.ask(0)] >= table.roll(d6) ? 0 : 1),
    });
    const result = await solve({ game });
    expect(result.cells[0].onlyMix[0]).toBe(isOnlyOne);
    expect(saidOf(result)).toMatch(claim);
    expect(saidOf(result).includes('no real choice')).toBe(isOnlyOne);
  });
});

describe('moves in different positions are not shown as a mix', () => {
  test.each([
    [true, (face) => (face > 3 ? 'high' : 'low')],
    [false, () => 'high'],
  ])('after a roll, a move that depends on it (%s)', async (depends, right) => {
    const play = {
      players: 2,
      start: () => ({ face: 0 }),
      actions: ['low', 'high'],
      step(state, table) {
        if (state.face === 0) state.face = table.roll(d6);
        else table.win(table.ask(0) === right(state.face) ? 0 : 1);
      },
    };
    const { cells, finding } = await solve({ game: gameOf(play, { strategies: { timid: () => 'low' } }) });
    expect([cells[0].dependsOnPosition[0], cells[0].bestReplies[0].dependsOnPosition]).toEqual([depends, depends]);
    expect(finding).toMatch(depends ? /wins 100.0000% of games\.$/ : /opening with high\.$/);
  });
});

test('a matrix game is solved although HiGHS gives up at first', async () => {
  const highs = await nodeHost().loadHighs();
  let calls = 0;
  const balking = { solve: (...given) => (calls++ % 3 < 2 ? { Status: 'Unknown' } : highs.solve(...given)) };
  const matrix = { rows: 2, columns: 2, payoffs: Float64Array.of(2, -1, -1, 1) };
  const { most, least } = bestReplies(matrix, solveMatrixGame(matrix, balking));
  expect([most, least]).toEqual([expect.closeTo(0.2, 9), expect.closeTo(0.2, 9)]);
});
