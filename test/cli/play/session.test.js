import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { play, playOneGame, times } from '../../support/play.js';
import { fromRoot, simJson } from '../../support/sim.js';

/** The indented lines that tell the steps. */
const story = (stdout) => stdout.match(/^ {2}\S.*\.$/gm);

function replayedStory({ steps, names }, renamed) {
  const rename = (text) => names.reduce((told, name, seat) => told.replaceAll(name, renamed[seat]), text);
  return steps.flatMap(({ lines }) => lines.map(({ text }) => `  ${rename(text)}`));
}

describe.concurrent('by hand', () => {
  test('goal greets, gives the rules, prompts before each roll and tells the game that replay tells', async () => {
    const { stdout, status, cwd } = await playOneGame('goal --seed 1', ['Ann', '1']);
    const replayed = await simJson('replay goal 1 --seed 1');
    expect(status).toBe(0);
    expect(stdout).toMatch(/^Welcome to Goal Number!\nWhat is your name\? Ann\nHello, Ann! This program plays dice/);
    expect(stdout).toContain('you win with 9, 11, 18 or 24');
    expect(stdout).toContain(
      'Ann, press Enter to roll. \n  Ann rolls 4d6: 6 2 6 1.\n  Total 15: that becomes the goal',
    );
    expect(stdout).toContain('Roll 2: The goal number is 15.');
    expect(stdout.match(/press Enter to roll/g)).toHaveLength(replayed.length);
    expect(story(stdout)).toEqual(replayedStory(replayed, ['Ann']));
    expect(stdout).toContain(`Ann ${replayed.winner === 1 ? 'wins' : 'loses'} after ${replayed.length} rolls.`);
    expect(readdirSync(cwd)).toEqual([]);
  });

  test('goal is won and lost on the starting roll, under the rules in force, and the tally is kept', async () => {
    const rules = '--preset craps --set dice=1 --set sides=2 --set winOn=1 --set loseOn=2 --seed 1';
    const { stdout } = await play(`goal ${rules}`, ['Ann', '1', '', ...times(7, ['y', '1', '']).flat(), 'no']);
    const [{ wins }] = (await simJson(`run goal ${rules} --n 8 --no-save --workers 1`)).cells;
    expect(stdout).toContain(
      'Roll 1 die with 2 sides and add them. On the starting roll you win with 1, and lose with 2.',
    );
    expect(stdout).toContain('Changed from the usual rules: dice=1, sides=2, winOn=[1], loseOn=[2], bustOn=[7].');
    expect(stdout).toContain('Warning: bustOn holds 7');
    expect(stdout.match(/a win on the starting roll.\n\nAnn wins after 1 roll/g)).toHaveLength(wins[0]);
    expect(stdout.match(/a loss on the starting roll.\n\nAnn loses after 1 roll/g)).toHaveLength(8 - wins[0]);
    expect(stdout).toContain(`playing.\nTally by hand, 8 games:\n  Ann: ${wins[0]} wins, ${8 - wins[0]} losses\n`);
  });

  test('battle against a named opponent repeats the last allocation on Enter', async () => {
    const { stdout } = await playOneGame('battle --opponent comeback --seed 4', ['Mark', '1', '', '0 5 2 0']);
    const replayed = await simJson('replay battle 1 --strategy defensive --opponent comeback --seed 4');
    expect(stdout).toContain('(Enter for the computer, playing comeback)');
    expect(stdout).toContain("Mark's move (Enter for 0/5/2/0):");
    expect(story(stdout)).toEqual(replayedStory(replayed, ['Mark', 'Computer']));
    expect(stdout).toContain(`${['Mark', 'Computer'][replayed.winner - 1]} wins after ${replayed.length} rounds.`);
  });

  test('battle for two hides both allocations until both are in, and wrong answers lose nothing', async () => {
    const mark = ['', '1 2 3', '7 7 7 7', 'seven', '?', '0/5/2/0'];
    const { stdout } = await playOneGame('battle --seed 4', ['Mark', '1', 'mark', 'Susie', ...mark, '1,2,0,4']);
    const replayed = await simJson('replay battle 1 --strategy defensive --opponent aggressive --seed 4');
    for (const explanation of [
      'mark is already playing.',
      'There is no last move to repeat.',
      'An allocation is four whole numbers',
      'adds up to 28, but it must add up to 7 dice.',
      'That is not a move. Please split 7 dice',
      'The first to 3 points wins.\nAnswer q to leave.',
    ]) {
      expect(stdout).toContain(explanation);
    }
    expect(stdout.slice(0, stdout.indexOf('  Mark chooses'))).not.toMatch(/0\/5|1,2|seven/);
    expect(stdout).toContain("Susie's move (typed unseen; Enter for your last one): \n");
    expect(story(stdout)).toEqual(replayedStory(replayed, ['Mark', 'Susie']));
  });

  test('battle with more allocations than can be listed', async () => {
    const { stdout } = await playOneGame('battle --set dice=200 --set pointsToWin=1 --seed 1', [
      'A',
      '1',
      '',
      '0 150 50 0',
    ]);
    expect(stdout).toMatch(/wins after \d+ rounds?\./);
  });

  test('mud seats people and named computers, and prompts only the people', async () => {
    const opening = ['Ann', '1', '9', '4', 'computer Hal', 'Bob', ''];
    const { stdout } = await playOneGame('mud --seed 1', opening);
    const replayed = await simJson('replay mud 1 --set players=4 --seed 1');
    const names = ['Ann', 'Hal', 'Bob', 'Computer A'];
    expect(stdout).toContain('must be a whole number from 2 to 8');
    expect(story(stdout)).toEqual(replayedStory(replayed, names));
    expect(stdout.match(/^.*(?=, press Enter)/gm)).toEqual(stdout.match(/(?<=^ {2})(Ann|Bob)(?= rolls)/gm));
    expect(stdout).toContain('(stuck: needs 9 or more, or 1 and 1)');
    expect(stdout).toContain(`${names[replayed.winner - 1]} wins after ${replayed.length} turns.\nAt the end: Ann `);
  });

  test('the players stay for the next game, unless they are changed', async () => {
    const answers = ['Ann', '1', 'Bob', '', '', '', '', 'y', '3', 'Cy', '', 'n'];
    const { stdout } = await play('mud --set players=2 --set target=1 --seed 1', answers);
    expect(stdout).not.toContain('How many players');
    expect(stdout).toContain(
      '3 games:\n  Ann: 3 wins, 0 losses\n  Bob: 0 wins, 2 losses\n  Cy: 0 wins, 1 loss\nThe seed',
    );
  });

  test('an endless game stops at the step limit, and is neither won nor lost', async () => {
    const { stdout } = await playOneGame('battle --opponent 7/0/0/0 --max-steps 3', ['Ann', '1', '', '7 0 0 0']);
    expect(stdout).toContain('still unfinished after 3 rounds.\nIt stops at the limit of 3 steps');
    expect(stdout).toContain('Ann: 0 wins, 0 losses, 1 unfinished');
  });
});

describe.concurrent('by the computer', () => {
  test('a million games show the first 100, and total as a run does', async () => {
    const { stdout } = await play('goal --seed 5', ['Ann', '2', '0', 'many', '1,000,000', 'n']);
    const [{ wins }] = (await simJson('run goal --seed 5 --n 1e6 --no-save')).cells;
    const [won, lost] = [wins[0], 1e6 - wins[0]].map((count) => count.toLocaleString('en'));
    expect(stdout.match(/must be a whole number of 1 or more/g)).toHaveLength(2);
    expect(stdout.match(/^ {2}Game \d+: Computer (wins|loses) after/gm)).toHaveLength(100);
    expect(stdout).toContain(`Total, 1,000,000 games:\n  Computer: ${won} wins, ${lost} losses\n`);
  });

  test('each batch goes on from the last game', async () => {
    const flags = 'battle --strategy blitz --seed 5';
    const { stdout } = await play(flags, ['Ann', '2', '30', 'y', '', '120', 'n']);
    const [{ wins }] = (await simJson(`run ${flags} --n 150 --no-save --workers 1`)).cells;
    const { winner, names, length } = await simJson(`replay battle 31 --strategy blitz --seed 5`);
    expect(stdout.match(/(?<=^ {2}Game )\d+/gm).map(Number)).toEqual(times(130).map((_, index) => index + 1));
    expect(stdout).toContain(`Game 31: ${names[winner - 1]} wins after ${length} rounds.`);
    expect(stdout).toContain(`150 games:\n  blitz: ${wins[0]} wins, ${wins[1]} losses\n  random: ${wins[1]} wins,`);
  });

  test('a long run is given up where the games never end', async () => {
    const { stdout } = await play('battle --strategy 7/0/0/0 --opponent 7/0/0/0', ['Ann', '2', '1e9', 'n']);
    expect(stdout).toContain('so play stops after 1,000 games.');
    expect(stdout).toContain('Player 1: 0 wins, 0 losses, 1,000 unfinished');
  });

  test('games that reach the step limit are neither won nor lost', async () => {
    const path = fromRoot('examples/pig.ts');
    const { stdout, status } = await play([path, '--strategy', 'hold:at=20', '--max-steps', '2'], ['Ann', '2', '3']);
    expect(stdout).toContain('Game 3: The game is still unfinished after 2 moves.');
    expect(stdout).toContain('hold20: 0 wins, 0 losses, 3 unfinished');
    expect(status).toBe(0);
  });
});

describe.concurrent('the conversation', () => {
  test('without a game there is a menu, which asks again if the flags do not fit the choice', async () => {
    const { stdout } = await play('--preset short --seed 1', ['', '7', 'batle', '1', 'DICE b', 'x', 'Q', 'unread']);
    expect(stdout).toContain('Hello, Player!');
    expect(stdout).toContain('  3  Stuck in the Mud, Got a Hot Rod (mud)\n');
    expect(stdout).toContain('There is no game 7.');
    expect(stdout).toContain("Did you mean 'battle'?");
    expect(stdout).toContain("Unknown preset 'short'.");
    expect(stdout).toContain('The first to 2 points wins.');
    expect(stdout).toContain("'x' is not on the menu.");
    expect(stdout).toMatch(/: Q\n\nThanks for playing.\n.*\n.*\n {2}sim play battle --preset short --seed 1\n$/);
  });

  test('the drawn seed and the same answers give the same games, with any line ending', async () => {
    const answers = ['Ann', '1', '', '', ...times(80)];
    const first = await play('mud', answers);
    const [, seed] = /The seed was '(\d+)'/.exec(first.stdout);
    const again = await play(`mud --seed ${seed}`, [], { input: answers.join('\r\n').concat('\r\n') });
    expect(first.stdout).toContain('Game 2');
    expect(again.stdout).toBe(first.stdout);
  });

  test('none of a flood of answers is dropped, nor a last one without a line end', async () => {
    const input = ['Ann', ...times(3000, 'é'.repeat(20)), '2', '3'].join('\n');
    const { stdout, status } = await play('goal', [], { input });
    expect(stdout.match(/^'é{20}' is not on the menu/gm)).toHaveLength(3000);
    expect(stdout).toContain('Total, 3 games:');
    expect(status).toBe(0);
  });

  test.each([
    ['battle --opponent defensiv', "Did you mean 'defensive'?"],
    ['battle --opponent every', 'this makes 120 settings'],
  ])('sim play %s is refused before the welcome', async (args, message) => {
    expect(await play(args, [])).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
  });
});
