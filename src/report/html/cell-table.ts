import type { CellResult, ExactCell, Result } from '../../analysis/results.js';
import { grouped } from '../../engine/words.js';
import { level, percent } from '../words/figures.js';
import { factorsOf } from './factors.js';
import { html, type Markup } from './markup.js';
import { type AnyCell, lengthMeasure, scoreMeasure, shareMeasure } from './measures.js';
import type { TableColumn } from './page-data.js';

/** The rows that are written as HTML, for a reader without scripts. */
const PLAIN_ROWS = 200;

function figures(heading: string, keys: (number | null)[], text: (key: number, row: number) => string = grouped) {
  return { heading, keys, texts: keys.map((key, row) => (key === null ? '' : text(key, row))) };
}

const chance = (value: number): string => percent({ value });
const unlessAllZero = (column: Required<TableColumn>) => column.keys.some(Boolean) && column;

function identityColumns(result: Result): TableColumn[] {
  const cells: readonly AnyCell[] = result.cells;
  const sides = ['Strategy', 'Opponent'].map((heading, player) => ({
    heading,
    texts: cells.map((cell) => cell.strategies[player] ?? ''),
  }));
  const ofRules = factorsOf(result).filter(
    ({ kind, title }) => kind === 'variant' || (kind === 'sweep' && !title.includes('.')),
  );
  return [
    figures(
      'Cell',
      cells.map((_, index) => index + 1),
      String,
    ),
    ...sides.filter(({ texts }) => texts.some((text) => text !== texts[0])),
    ...ofRules.map(({ title, numeric, of }) => {
      const texts = cells.map(of);
      return { heading: title, texts, keys: numeric ? texts.map(Number) : undefined };
    }),
  ];
}

function countColumns(cells: readonly CellResult[]): (TableColumn | false)[] {
  const column = (heading: string, read: (cell: CellResult) => number) => figures(heading, cells.map(read));
  return [
    column('Wins', (cell) => cell.wins[0]),
    unlessAllZero(column('Draws', (cell) => cell.draws)),
    unlessAllZero(column('Unfinished', (cell) => cell.unfinished)),
    column('Games', (cell) => cell.games),
  ];
}

function chanceColumns(cells: readonly ExactCell[]): (TableColumn | false)[] {
  const column = (heading: string, read: (cell: ExactCell) => number) => figures(heading, cells.map(read), chance);
  return [
    cells.some((cell) => cell.drawChance > 0) && column('Wins', (cell) => cell.winRate.value),
    unlessAllZero(column('Draws', (cell) => cell.drawChance)),
    unlessAllZero(column('Never ends', (cell) => cell.neverEnds)),
  ];
}

export function tableColumns(result: Result): TableColumn[] {
  const cells: readonly AnyCell[] = result.cells;
  const [share, length, score] = [shareMeasure(result), lengthMeasure(result), scoreMeasure].map(({ title, read }) => {
    const all = cells.map(read);
    const column = (heading: string, key: 'value' | 'low' | 'exact', text: (row: number) => string | undefined) => {
      const keys = all.map((measured) => measured?.reading[key] ?? null);
      return keys.some((each) => each !== null) && figures(heading, keys, (_, row) => text(row) ?? '');
    };
    return {
      value: column(title, 'value', (row) => all[row]?.reading.text),
      interval: () => column(`${level(result.experiment.confidence)} interval`, 'low', (row) => all[row]?.range),
      exact: column(`Exact ${title.toLowerCase()}`, 'exact', (row) => all[row]?.exact),
    };
  });
  const lengths = (heading: string, part: 'median' | 'p99') =>
    unlessAllZero(
      figures(
        heading,
        cells.map((cell) => cell.length?.[part] ?? null),
      ),
    );
  return [
    ...identityColumns(result),
    share.value,
    share.interval(),
    share.exact,
    ...(result.kind === 'run' ? countColumns(result.cells) : chanceColumns(result.cells)),
    length.value,
    length.exact,
    lengths('Median', 'median'),
    lengths('99% within', 'p99'),
    score.value,
  ].filter((column) => column !== false);
}

export function tableSection({ cells }: Result, columns: readonly TableColumn[]): Markup {
  const steady = ['Player 1 plays', 'Every opponent plays'].map((words, player) => {
    const strategy = cells[0].strategies[player];
    return (
      strategy !== undefined && cells.every((cell) => cell.strategies[player] === strategy) && ` ${words} ${strategy}.`
    );
  });
  const count = columns[0].texts.length;
  const align = ({ keys }: TableColumn) => keys && html` class="figure"`;
  const rows = columns[0].texts
    .slice(0, PLAIN_ROWS)
    .map((_, row) => html`<tr>${columns.map((column) => html`<td${align(column)}>${column.texts[row]}</td>`)}</tr>\n`);
  const rest = count > PLAIN_ROWS && `The first ${PLAIN_ROWS} of ${grouped(count)} cells. All are in summary.csv.`;
  return html`<section id="cells">
<h2>The figures</h2>
<p class="note">A cell is one set of rules with one strategy for each player. Wins and rates are player 1's.${steady}</p>
<div class="scrolls" tabindex="0" role="region" aria-label="The cells"><table>
<thead><tr>${columns.map((column) => html`<th scope="col"${align(column)}>${column.heading}</th>`)}</tr></thead>
<tbody>${rows}</tbody>
</table></div>
<p class="pager note">${rest}</p>
</section>`;
}
