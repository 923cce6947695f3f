/** Ways to sit round a table, whoever starts. Each lists the players in turn from player 0. Recorded seeds rest on them. */

/** Up to this many players sit in every order, which is 120 for five. */
export const MOST_IN_EVERY_ORDER = 5;

function permutations(items: readonly number[]): number[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((item, at) => permutations(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));
}

/** A Williams design: rows in which each item is first, last and straight after each other one equally often. */
function balancedRows(items: readonly number[]): number[][] {
  const { length } = items;
  const zigzag = items.map((_, at) => (at % 2 === 1 ? (at + 1) / 2 : (length - at / 2) % length));
  const rows = items.map((_, shift) => zigzag.map((place) => items[zigzag.indexOf((place + shift) % length)]));
  return length % 2 === 0 ? rows : [...rows, ...rows.map((row) => row.toReversed())];
}

/** Takes next whichever circle has the neighbours that have met least, so that a run may stop anywhere. */
function freshestFirst(circles: readonly number[][], players: number): number[][] {
  const met = new Array<number>(players * players).fill(0);
  const pairsIn = (circle: number[]) => circle.map((player, at) => player * players + circle[(at + 1) % players]);
  const left = [...circles];
  return circles.map(() => {
    const staleness = left.map((circle) => pairsIn(circle).reduce((sum, pair) => sum + met[pair], 0));
    const [next] = left.splice(staleness.indexOf(Math.min(...staleness)), 1);
    for (const pair of pairsIn(next)) met[pair]++;
    return next;
  });
}

/** Over all of them, each player comes straight after each other one equally often. The first has them in order. */
export function circlesOf(players: number): number[][] {
  const others = Array.from({ length: players - 1 }, (_, at) => at + 1);
  const rows = players > MOST_IN_EVERY_ORDER ? balancedRows(others) : permutations(others);
  return freshestFirst(
    rows.map((row) => [0, ...row]),
    players,
  );
}
