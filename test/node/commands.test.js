import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { parse } from '../../src/cli/parse.js';
import { command } from '../../src/node/commands.js';

describe('a command printed on Windows', () => {
  function onWindows(...words) {
    vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
    const line = command(...words);
    vi.restoreAllMocks();
    return line;
  }

  test.each([
    [['run', 'my game.ts', '--n', 1000], 'sim run "my game.ts" --n 1000'],
    [['--strategy', 'a,b', '--precision', '0.1%'], 'sim --strategy "a,b" --precision "0.1%"'],
    [['--seed', '007', "Bob's", '@x'], `sim --seed "007" "Bob's" "@x"`],
    [['--seed', '$a & %PATH%'], 'sim --escaped --seed "~24~a ~26~ ~25~PATH%"'],
  ])('spells %j as %s', (words, line) => expect(onWindows(...words)).toBe(line));

  test('holds nothing that cmd or PowerShell acts on, and gives sim the same words', async () => {
    const text = fc.string({ unit: fc.constantFrom(...'a1 ~$%^&|<>()`"\'“\\!;,@#{}\n\u202e') });
    const arrives = fc.asyncProperty(text, async (seed) => {
      const line = onWindows('run', 'goal', '--seed', seed);
      expect(line).not.toMatch(/[$`“&|<>^!\n\u202e]|%[^"]|\\"/);
      expect(line.replace(/"[^"]+"/g, '')).toMatch(/^[\w %-]*$/);
      const words = line.match(/"[^"]*"|\S+/g).map((word) => word.replace(/^"|"$/g, ''));
      expect((await parse(words.slice(1))).flags.seed).toBe(seed);
    });
    await fc.assert(arrives, { seed: 1, numRuns: 150 });
  });
});
