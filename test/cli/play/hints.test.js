import { describe, expect, test } from 'vitest';
import { hintText } from '../../../src/report/words/hints.js';
import { gameFile, play, playOneGame, times } from '../../support/play.js';
import { fromRoot, simJson } from '../../support/sim.js';

describe.concurrent('--hints', () => {
  test('craps opens at 244/495, and a goal of 6 or 8 stands at 5/11', async () => {
    const { stdout } = await play('goal --preset craps --hints --seed 1', ['Ann', '1', '']);
    expect(stdout).toContain("Starting roll.\nHint: Ann's chance of winning is 49.29%.\nAnn, press Enter");
    expect(stdout).toMatch(/The goal number is [68].\nHint: Ann's chance of winning is 45.45%.\n/);
  });

  test('Pig to 2 points is won 6 times in 7, by rolling', async () => {
    const { stdout } = await play([fromRoot('examples/pig.ts'), '--set', 'target=2', '--hints'], ['Ann', '1', '']);
    expect(stdout).toContain('with best play against hold20.');
    expect(stdout).toContain("Hint: Ann's chance of winning is 85.71%. The best move is roll.");
  });

  test('each of two people is told the mix: a third each in rock, paper, scissors', async () => {
    const path = gameFile(`{ players: 2, start: () => ({}), actions: ['rock', 'paper', 'scissors'], step(_, table) {
      const [one, two] = table.askAll().map((hand) => ['rock', 'paper', 'scissors'].indexOf(hand));
      if (one !== two) table.win((one + 1) % 3 === two ? 1 : 0);
    } }`);
    const { stdout } = await play([path, '--hints'], ['Ann', '1', 'Bob', 'r', 'p', 'n']);
    expect(stdout).toMatch(/Ann's chance of winning is 50.00%\..*Bob's chance of winning is 50.00%\./s);
    expect(stdout.match(/\w+ \(33.33%\)/g)).toHaveLength(6);
    expect(stdout).toContain('Bob wins after 1 step.');
  });

  test('nash can be held to an even chance and no more, and hints leave its game as it was', async () => {
    const flags = '--set dice=3 --opponent nash --seed 3';
    const { stdout } = await playOneGame(`battle ${flags} --hints`, ['Ann', '1', '', '1 1 1 0']);
    const { steps } = await simJson(`replay battle 1 --strategy 1/1/1/0 ${flags}`);
    const moves = steps.map(({ lines }) => lines[1].text.replace('nash', 'Computer'));
    expect(/chance of winning is (\S+)\./.exec(stdout)[1]).toBe('50.00%');
    expect(stdout.match(/Computer chooses .*/g)).toEqual(moves);
  });

  test('a game of pure chance with too many states is played on without them', async () => {
    const { stdout, status } = await play('mud --set players=2 --max-states 10 --hints --seed 1', [
      'Ann',
      '1',
      ...times(4),
    ]);
    expect(stdout.match(/Playing on without hints\..*/g)).toEqual([expect.stringMatching(/--max-states/)]);
    expect(stdout).toMatch(/Turn 2:/);
    expect(stdout).not.toContain('Hint:');
    expect(status).toBe(0);
  });

  test('where the solver has none, the search gives its estimates, and can be the opponent', async () => {
    const flags = ['--set', 'target=20', '--max-states', '10', '--hints', '--seed', '1'];
    const { stdout } = await play([fromRoot('examples/pig.ts'), ...flags], ['Ann', '1', 'search', 'hold']);
    expect(stdout).toContain('For a computer that thinks ahead, type "search".');
    expect(stdout).toMatch(/too large.*So hints are estimates/s);
    expect(stdout).toMatch(
      /Hint: search would choose roll\. In its games, Ann's share of wins was \d+% after roll and \d+% after\shold/,
    );
    expect(stdout).toContain('Computer chooses roll.');
  });

  test('a search that is seated at the prompt is taken to play its best', async () => {
    const { stdout } = await play(
      [fromRoot('examples/pig.ts'), '--set', 'target=2', '--hints'],
      ['Ann', '1', 'search'],
    );
    expect(stdout).toContain('with best play on both sides.');
  });

  test('in a hidden game they go by what the person has seen', async () => {
    const path = () =>
      gameFile(`{ players: 1, start: () => ({ secret: 0 }), view: () => ({}), actions: [1, 2, 3, 4, 5, 6], step(state, table) {
        if (state.secret === 0) state.secret = table.roll(d6);
        else if (table.ask(0) === state.secret) table.win(0);
        else table.lose();
      } }`);
    const games = [];
    for (const seed of [1, 2, 3])
      games.push((await play([path(), '--hints', '--seed', seed], ['Ann', '1', '1', 'n'])).stdout);
    const distinct = (pattern) => new Set(games.map((told) => pattern.exec(told)[0])).size;
    expect(distinct(/The table rolls .*/)).toBeGreaterThan(1);
    expect(distinct(/Hint: .*/)).toBe(1);
  });
});

test.each([
  [0, '0.00%'],
  [1e-6, 'under 0.01%'],
  [1 - 1e-6, 'over 99.99%'],
  [1, '100.00%'],
])('a chance of %d reads %s', (chance, text) => {
  expect(hintText({ chances: [chance], best: [{}] }, 0, 'Ann')).toBe(`Hint: Ann's chance of winning is ${text}.`);
});

test('a game with a variable outside its state is played on without hints', async () => {
  const { stdout, status } = await play(
    [fromRoot('test/faults/outside-state.js'), '--hints'],
    ['Ann', '1', ...times(2)],
  );
  expect(stdout).toMatch(/Playing on without hints\..*outside the state/);
  expect([status, stdout.includes('Hint:')]).toEqual([0, false]);
});
