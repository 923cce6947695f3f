import { findName, foldName } from '../../engine/names.js';

/** A list is numbered only if no choice is itself a number, which "2" could then mean as well. */
export const isNumbered = (names: readonly string[]): boolean => !names.some((name) => /^[-+]?\d+$/.test(name));

/** The choices that an answer may mean, as indices: the one with that name or number, or all that start so. */
export function matchingChoices(answer: string, names: readonly string[]): number[] {
  if (isNumbered(names) && /^\d+$/.test(answer))
    return names[Number(answer) - 1] === undefined ? [] : [Number(answer) - 1];
  // A number is never short for another: 1 does not mean 12, nor "bid 1" "bid 12".
  if (/\d$/.test(answer)) return names.includes(answer) ? [names.indexOf(answer)] : [];
  const named = findName(answer, names);
  if (named !== undefined) return [names.indexOf(named)];
  const start = foldName(answer);
  return start === '' ? [] : [...names.keys()].filter((index) => foldName(names[index]).startsWith(start));
}
