import { describe, expect, test } from 'vitest';
import { matchingChoices } from '../../../src/cli/play/choices.js';
import { gameFile, play, playOneGame, SECRET_DICE } from '../../support/play.js';
import { fromRoot, simJson } from '../../support/sim.js';

describe.concurrent("a user's game", () => {
  test('Pig takes a name in any case, its start, its number or Enter', async () => {
    const args = [fromRoot('examples/pig.ts'), '--set', 'target=30', '--seed', '1'];
    const { stdout } = await playOneGame(args, ['Ann', '1', '', 'ROLL', '3', 'r', '1', 'jump', '', 'H']);
    expect(stdout).toContain('together reach 30.');
    expect(stdout).toContain("Ann, choose [1] roll or [2] hold.\nAnn's move (Enter for roll):");
    expect(stdout).toContain("'3' is not a move. Choose roll or hold.");
    expect(stdout.match(/(?<=Ann chooses )\w+/g).slice(0, 5)).toEqual(['roll', 'roll', 'roll', 'roll', 'hold']);
    expect(stdout).toMatch(/(Ann|Computer) wins after \d+ moves/);
  });

  test('30 players, scores and draws, with no rulebook and no status', async () => {
    const path = gameFile(
      `{ players: 30, start: () => ({ rolls: [] }), step({ rolls }, table) {
        rolls.push(table.roll(d6, rolls.length) + rules.bonus);
        if (rolls.length === 30) table.draw([...rolls.keys()].filter((seat) => rolls[seat] === Math.max(...rolls)), rolls);
      } }`,
      `rules: { bonus: integer(1, { about: 'Added to each roll' }) },`,
    );
    const { stdout } = await play([path, '--seed', '1'], ['Ann', '1', 'rest', '', '2', '20', 'n']);
    const { players, scores } = await simJson(['replay', path, '1', '--seed', '1']);
    const lastDrawer = `Computer ${[...'ABCDEFGHIJKLMNOPQRSTUVWXYZ', 'AA', 'BB', 'CC'][players.at(-1) - 2]}`;
    const second = await simJson(['replay', path, '2', '--seed', '1']);
    expect(stdout).toContain('The rules in force:\n  bonus=1: Added to each roll');
    expect(stdout).toContain(`Step 2: rolls [${scores[0]}]`);
    expect(stdout).toContain(`${lastDrawer} draw after 30 steps. Scores: Ann ${scores[0]}, Computer A ${scores[1]},`);
    expect(stdout).toContain(`${lastDrawer}: 0 wins, 0 losses, 1 draw\n`);
    expect(stdout).toContain(
      `Player ${second.players.at(-1)} draw after 30 steps. Scores: Player 1 ${second.scores[0]},`,
    );
    const shared = stdout.match(/^ {2}Game \d+: Player 1(,| and) .* draw/gm).length;
    expect(stdout).toMatch(new RegExp(`Total, 20 games:\n {2}Player 1: .*, ${shared} draws?\n`));
  });

  test('with a view, the dice and moves stay hidden until the end', async () => {
    const path = gameFile(SECRET_DICE);
    const { steps } = await simJson(['replay', path, '1', '--seed', '1']);
    const [mine, theirs] = steps[0].lines.map(({ text }) => Number(/(\d)\.$/.exec(text)[1]));
    const wrong = String((theirs % 6) + 1);
    const { stdout } = await play(
      [path, '--seed', '1', '--opponent', String((mine % 6) + 1)],
      ['Ann', '1', '', '', wrong, theirs, 'n'],
    );
    const [during, after] = stdout.split('now that they are no secret:');
    expect(during).toContain(`Step 2: mine ${mine}\nAnn, choose 1, 2, 3, 4, 5 or 6.`);
    expect(during).toContain('A miss by Computer.');
    expect(during).not.toMatch(/rolls d?\d|chooses/);
    expect(after).toContain(`Computer rolls d6: ${theirs}.`);
    expect(after).toContain('Ann wins after 4 steps.');
  });

  test('what a step says before its decision comes before the question, once; "quit" may be a move', async () => {
    const path = gameFile(`{ players: 1, start: () => ({}), actions: ['quit', 'quiz'], step(_, table) {
      table.say?.('Well?');
      if (table.ask(0) === 'quit') table.draw(); else table.lose();
    } }`);
    const { stdout } = await play([path], ['Ann', '1', 'qu', 'quit', 'quit']);
    expect(stdout.match(/Well\?/g)).toHaveLength(1);
    expect(stdout).toContain('  Well?\nAnn, choose');
    expect(stdout).toContain("'qu' could mean quit or quiz.");
    expect(stdout).toContain('Ann draws after 1 step.');
    expect(stdout).toContain('Enter for y) quit\n\nThanks');
  });
});

test.each([
  ['2', ['roll', 'hold'], [1]],
  ['0', ['roll', 'hold'], []],
  ['2', ['2', '4', 'pass'], [0]],
  ['3', ['2', '4', 'pass'], []],
  ['1', ['12', '20'], []],
  ['bid 1', ['bid 12', 'call'], []],
  ['go', ['go on', 'go'], [1]],
  ['G', ['go on', 'give', 'stop'], [0, 1]],
  ['-', ['roll'], []],
])('the answer %s among %j means %j', (answer, names, meant) => {
  expect(matchingChoices(answer, names)).toEqual(meant);
});
