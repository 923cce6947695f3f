/** The tested differences between cells, as a table for the terminal and the page. */
import { isClear } from '../../analysis/compare/groups.js';
import type { Comparison, Group } from '../../analysis/results.js';
import { intervalTitle, type ResultView } from '../view.js';
import { pText } from './figures.js';
import { labelInGroup } from './labels.js';
import { scaleOf } from './scale.js';

const MOST_IN_ORDER = 25;

/** Players are better or worse. Rules and opponents only make a figure higher or lower. */
export const isContest = (differsIn: Group['differsIn']): boolean =>
  differsIn === 'strategy' || differsIn === 'line-up';

/** Shares at tables of two sizes are not set against each other. */
export function areComparable(view: ResultView): (one: number, other: number) => boolean {
  const [{ ofWins }, { cells }] = [scaleOf(view), view];
  return (one, other) => !ofWins || cells[one - 1].players === cells[other - 1].players;
}

export function comparisonsIn(view: ResultView, { ranking }: Group): Comparison[] {
  const [members, comparable] = [new Set(ranking), areComparable(view)];
  const own = view.comparisons.filter(({ cell, baseline }) => members.has(cell) && comparable(cell, baseline));
  if (own.length <= MOST_IN_ORDER) return own;
  // In a long table, the leader's closest rivals are what matters.
  return own
    .filter(({ kind }) => kind !== 'baseline')
    .sort((a, b) => Math.abs(a.difference.value) - Math.abs(b.difference.value));
}

/** A heading that starts with ">" is of figures. */
export function comparisonColumns(view: ResultView, differsIn: Group['differsIn']) {
  const scale = scaleOf(view);
  const label = (number: number) => labelInGroup(view.cells[number - 1], differsIn);
  return {
    headings: [
      'Comparison',
      scale.isRate ? '>Points' : '>Difference',
      `>${intervalTitle(view)}`,
      '>p (Holm)',
      'Verdict',
    ],
    row({ cell, baseline, difference, pHolm, verdict }: Comparison): string[] {
      const pair = `${label(cell)} vs ${label(baseline)}`;
      // The gap would be one between the finished games and the unfinished ones.
      if (verdict === 'undecided') return [pair, '', '', '', 'undecided: unfinished games could reverse it'];
      const said = isContest(differsIn) || !isClear(verdict) ? verdict : difference.value > 0 ? 'higher' : 'lower';
      return [pair, scale.gap(difference), scale.gapRange(difference), pText(pHolm), said];
    },
  };
}
