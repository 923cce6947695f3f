import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { builtInGames } from '../../src/strategies/catalogue.js';

const SOURCE = new URL('../../src/', import.meta.url);
const MAY_NAME = /^(games|strategies)\/|^experiment\/authoring\.ts$/;
// "goal" is also an everyday word, so it counts only in quotes, in the path of a game or as a command's game.
const patterns = Object.keys(builtInGames).map((name) =>
  name === 'goal' ? /(['"`]|games\/|game: |(run|exact|solve|list|play|replay) )goal\b/ : new RegExp(`\\b${name}`, 'i'),
);

it('names no game in shared code', () => {
  const paths = readdirSync(SOURCE, { recursive: true }).map((path) => path.replaceAll('\\', '/'));
  const naming = paths
    .filter((path) => /\.\w+$/.test(path))
    .filter((path) => patterns.some((pattern) => pattern.test(readFileSync(new URL(path, SOURCE), 'utf8'))));
  expect(naming).toContain('games/showcase.ts');
  expect(naming.filter((path) => !MAY_NAME.test(path))).toEqual([]);
});
