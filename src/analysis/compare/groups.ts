import { banIn, unbanned } from '../../experiment/bans.js';
import type { CellIdentity, Comparison, Group, Verdict } from '../results.js';

export function groupBy<T>(items: readonly T[], keyFor: (item: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyFor(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(item);
  }
  return [...groups.values()];
}

export const isClear = (verdict: Verdict): boolean => verdict === 'better' || verdict === 'worse';

/** A comparison's difference from the side of one of its two cells. */
export const differenceFor = (
  { cell, difference: { value, low, high } }: Pick<Comparison, 'cell' | 'difference'>,
  side: number,
) => (cell === side ? { value, low, high } : { value: -value, low: -high, high: -low });

export const sweptRules = ({ swept }: CellIdentity) => Object.entries(swept).filter(([name]) => !name.includes('.'));

/** Tells the rule sets of one experiment apart. */
export const ruleSetKey = (cell: CellIdentity): string => JSON.stringify([cell.variant, sweptRules(cell)]);

/** The indices of cells that differ only in strategy or, with one strategy, only in rules or else in opponent. */
export function comparable(cells: readonly CellIdentity[]): { differsIn: Group['differsIn']; groups: number[][] } {
  const indices = cells.map((_, index) => index);
  const rules = cells.map(ruleSetKey);
  const opponent = (index: number) => {
    const others = cells[index].strategies.slice(1);
    return new Set(others).size > 1 ? JSON.stringify(others) : (others[0] ?? '');
  };
  // A ban is compared with the same line-up unbanned, which comes first.
  if (cells.some((cell) => banIn(cell) !== undefined))
    return {
      differsIn: 'strategy',
      groups: groupBy(indices, (index) => rules[index] + JSON.stringify(unbanned(cells[index]))),
    };
  const byRules = groupBy(indices, (index) => rules[index]);
  const isGrid = (members: number[]) =>
    new Set(members.map((index) => cells[index].strategies[0])).size * new Set(members.map(opponent)).size ===
    members.length;
  if (
    !byRules.every(isGrid) &&
    byRules.some((members) => groupBy(members, opponent).some(({ length }) => length === 1))
  )
    return { differsIn: 'line-up', groups: byRules };
  if (cells.some((cell) => cell.strategies[0] !== cells[0].strategies[0])) {
    return { differsIn: 'strategy', groups: groupBy(indices, (index) => rules[index] + opponent(index)) };
  }
  // Rules can be compared only against an opponent that plays under more than one set of them.
  const byOpponent = groupBy(indices, opponent);
  if (byOpponent.some((members) => members.length > 1)) return { differsIn: 'rules', groups: byOpponent };
  return { differsIn: 'opponent', groups: byRules };
}

/** Exact shares that are closer than this count as equal. */
export const EXACT_TIE = 1e-9;

/** Whether two exact figures of any size differ only by rounding. */
export const areLevel = (a: number, b: number): boolean => Math.abs(a - b) < EXACT_TIE * Math.max(1, Math.abs(a));
