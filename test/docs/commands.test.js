import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { excerpt, inEmptyFolder, pages, read, withRealOutput } from '../../scripts/docs.js';

const TUTORIAL = 'docs/tutorial.md';
const STALE = 'The page differs from the real output, which `npm run docs` writes into it';
const withCommands = pages().filter((path) => read(path).includes('```console'));

test('the README, the tutorial and every how-to page show a command with its output', () => {
  const guides = ['README.md', TUTORIAL, ...pages().filter((path) => path.startsWith('docs/how-to/'))];
  expect(withCommands).toEqual(expect.arrayContaining(guides));
});

test.each(withCommands.filter((path) => path !== TUTORIAL))('%s shows what its commands print', (path) =>
  inEmptyFolder((folder) => expect(read(path), STALE).toBe(withRealOutput(read(path), folder))),
);

test('the tutorial leads from an empty folder to a report', () =>
  inEmptyFolder((folder) => {
    const page = read(TUTORIAL);
    expect(page, STALE).toBe(withRealOutput(page, folder));
    const commands = [...page.matchAll(/^\$ sim (\w+)/gm)].map(([, command]) => command);
    expect([...new Set(commands)]).toEqual(['check', 'replay', 'run', 'exact', 'solve', 'reproduce']);
    const saved = (name) => readFileSync(join(folder, 'how-cautious', name), 'utf8');
    const { cells, finding } = JSON.parse(saved('run.json'));
    expect(cells).toHaveLength(6);
    for (const cell of cells) expect(cell.share.low).toBeLessThan(0.5);
    expect(finding).toMatch(/^cautious:below=\d+ /);
    expect(saved('report.html')).toContain('From what height');
  }));

test('a command that fails is never taken for output', () =>
  inEmptyFolder((folder) => {
    expect(() => withRealOutput('```console\n$ sim no-such-command\n```', folder)).toThrow('status 2');
  }));

describe('an excerpt', () => {
  const output = ['Title', 'Win rate 60%', 'Games 10', 'Speed  9 a second', 'A wins 60% of games.'];
  test.each([
    ['is everything where nothing is shown', [], output],
    ['keeps its gaps', ['…', 'Games 10', '…'], ['…', 'Games 10', '…']],
    ['keeps its speed', ['…', 'Speed  5 a second', '…'], ['…', 'Speed  5 a second', '…']],
    ['follows a changed figure', ['…', 'Win rate 55%', '…'], ['…', 'Win rate 60%', '…']],
    ['follows changed words', ['Old', '…', 'A takes 60% of games.'], ['Title', '…', 'A wins 60% of games.']],
    ['gains a new line', ['Title', 'Games 10', '…'], [...output.slice(0, 3), '…']],
    ['loses a line that is gone', ['…', 'Win rate 60%', 'Gone', 'Games 10', '…'], ['…', ...output.slice(1, 3), '…']],
  ])('%s', (_, shown, expected) => expect(excerpt(shown, output)).toEqual(expected));
});
