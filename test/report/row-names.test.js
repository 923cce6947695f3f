import { expect, test } from 'vitest';
import { rowFinder } from '../../src/report/html/row-names.js';

const ROWS = [
  ['4/0/0/3', '0/7/0/0', '6'],
  ['0/7/0/0', '4/0/0/3', '6'],
  ['4/0/0/3', '0/7/0/0', '60'],
  ['hold:at=2', 'Big Bet', '6'],
  ['hold:at=20', 'Big Bet', '6'],
];
const texts = (at) => ROWS.map((row) => row[at]);
const find = rowFinder([
  { heading: 'Strategy', prefix: '', texts: texts(0) },
  { heading: 'Opponent', prefix: 'against ', opponent: true, texts: texts(1) },
  { heading: 'dice', prefix: 'dice=', texts: texts(2), keys: texts(2).map(Number) },
  { heading: 'Wins', texts: ROWS.map(() => '777'), keys: ROWS.map(() => 777) },
]);

test.each([
  ['4/0/0/3 vs 0/7/0/0', [0, 2]],
  ['0/7/0/0 against 4/0/0/3, dice=6', [1]],
  ['dice=6 4/0/0/3 VS 0/7/0/0', [0]],
  ['dice = 60', [2]],
  ['dice=6', [0, 1, 3, 4]],
  ['at=2', [3]],
  ['hold', [3, 4]],
  ['big bet vs hold:at=20', [4]],
  ['4/0/', [0, 1, 2]],
  ['4/0/0/3 vs', [0, 1, 2]],
  ['777', []],
])('the filter %s', (query, rows) => expect([...find(query)]).toEqual(rows));

test('a name that all rows share may be given too', () => {
  const findAmong = rowFinder([{ heading: 'Strategy', prefix: '', shared: 'random', texts: ['blitz', 'turtle'] }]);
  expect([...findAmong('turtle vs random')]).toEqual([1]);
});
