/** Which rule sets give every category of action a use, and how much each is used. */
import type { CellView } from '../../analysis/cell-view.js';
import type { SolvedCell } from '../../analysis/solving/cell-results.js';
import { capitalised, listed } from '../../engine/words.js';
import type { Chart } from '../charts/chart.js';
import type { ResultView } from '../view.js';
import { deadCategories, needlessCategories } from '../words/openings.js';
import { factorsOf } from './factors.js';
import type { Measure } from './measures.js';
import { type Layout, layoutOf, overviewChart } from './overview-charts.js';
import type { TableColumn } from './page-data.js';

const categoriesIn = (cells: readonly SolvedCell[]): string[] => [
  ...new Set(cells.flatMap(({ use }) => Object.keys(use[0] ?? {}))),
];

/** Older records cannot tell, and a best response is not optimal play. */
const knowsUse = (cells: readonly SolvedCell[]): boolean =>
  categoriesIn(cells).length > 0 &&
  cells.every(({ useRange, strategies }) => useRange && strategies[0] !== 'best-response');

function unusedText(cell: SolvedCell): string {
  const dead = deadCategories(cell);
  const needless = needlessCategories(cell).filter((name) => !dead.includes(name));
  const parts = [
    dead.length > 0 && `never ${listed(dead, 'or')}`,
    needless.length > 0 && `may do without ${listed(needless, 'or')}`,
  ];
  return parts.filter(Boolean).join('; ') || 'all used';
}

const useIn = (cell: SolvedCell, name: string): number => (Object.hasOwn(cell.use[0], name) ? cell.use[0][name] : 0);

export function useColumns(cells: readonly SolvedCell[]): TableColumn[] {
  const uses = categoriesIn(cells).map((name) => {
    const keys = cells.map((cell) => useIn(cell, name));
    return { heading: capitalised(name), unit: 'mean use', keys, texts: keys.map((use) => use.toFixed(2)) };
  });
  return [...(knowsUse(cells) ? [{ heading: 'Categories', texts: cells.map(unusedText) }] : []), ...uses];
}

/** Where the rule sets form a grid, as a map of it. */
export function gridOf(view: ResultView): Layout | undefined {
  const layout = layoutOf(factorsOf(view));
  return layout?.kind === 'heat map' ? layout : undefined;
}

export function useMaps(view: ResultView, layout: Layout, cells: readonly SolvedCell[]): Chart[] {
  const names = categoriesIn(cells);
  const measure = (
    title: string,
    read: (cell: SolvedCell) => [value: number, text: string, detail?: string, mark?: string],
  ): Measure => ({
    title,
    format: ',f',
    read({ number }: CellView) {
      const [value, text, range = '', mark] = read(cells[number - 1]);
      return { reading: { value, low: null, high: null, text, mark }, range };
    },
  });
  const inUse = measure('Categories in use', (cell) => {
    const dead = deadCategories(cell).length;
    const optional = dead === 0 && needlessCategories(cell).length > 0;
    return [names.length - dead, String(names.length - dead), unusedText(cell), optional ? '?' : undefined];
  });
  const uses = names.map((name) =>
    measure(`Mean use of ${name}`, (cell) => [useIn(cell, name), useIn(cell, name).toFixed(2)]),
  );
  const captioned = (charts: Chart[], caption: string) =>
    charts.map((each) => ({ ...each, caption: `${caption} ${each.caption}`, wide: true }));
  return [
    ...captioned(
      overviewChart(view, layout, 'Categories in use', knowsUse(cells) ? [inUse] : []),
      `How many of ${listed(names)} optimal play opens with, so ${names.length} is all. With a ?, some optimal play has a use for each, and other optimal play does without one.`,
    ),
    ...captioned(
      overviewChart(view, layout, 'The use of each category', uses),
      "The mean over this solution's first moves. Other optimal play may use them differently.",
    ),
  ];
}
