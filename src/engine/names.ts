import { InputError } from './errors.js';
import { listed, quoted } from './words.js';

/** Makes pointsToWin, points_to_win and Points-To-Win one name. */
export function foldName(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]+/g, '');
}

export function findName(typed: string, names: readonly string[]): string | undefined {
  if (names.includes(typed)) return typed;
  const folded = foldName(typed);
  return names.find((name) => foldName(name) === folded);
}

function editDistance(from: string, to: string): number {
  let beforeLast: number[] = [];
  let last = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let row = 1; row <= from.length; row++) {
    const costs = [row];
    for (let column = 1; column <= to.length; column++) {
      const replace = last[column - 1] + (from[row - 1] === to[column - 1] ? 0 : 1);
      const swapped = row > 1 && column > 1 && from[row - 1] === to[column - 2] && from[row - 2] === to[column - 1];
      costs[column] = Math.min(replace, last[column] + 1, costs[column - 1] + 1);
      if (swapped) costs[column] = Math.min(costs[column], beforeLast[column - 2] + 1);
    }
    [beforeLast, last] = [last, costs];
  }
  return last[to.length];
}

export function nearestName(typed: string, names: readonly string[]): string | undefined {
  const folded = foldName(typed).slice(0, 100);
  let nearest: string | undefined;
  let least = Math.max(1, Math.floor(folded.length / 3)) + 1;
  for (const name of names) {
    const distance = editDistance(folded, foldName(name));
    if (distance < least) [nearest, least] = [name, distance];
  }
  // A part of a name, or the singular of one such as "strategies".
  const stem = folded.length > 5 ? folded.slice(0, -1) : folded;
  return nearest ?? (stem.length > 2 ? names.find((name) => foldName(name).includes(stem)) : undefined);
}

export function unknownName(kind: string, typed: string, names: readonly string[]): string {
  const nearest = nearestName(typed, names);
  const choices = names.length > 0 ? `Choose from ${listed(names, 'or', 25)}.` : 'There are none to choose from.';
  return `Unknown ${kind} ${quoted(typed)}. ${nearest === undefined ? choices : `Did you mean '${nearest}'?`}`;
}

export function requireName(kind: string, typed: string, names: readonly string[]): string {
  const name = findName(typed, names);
  if (name === undefined) throw new InputError(unknownName(kind, typed, names));
  return name;
}
