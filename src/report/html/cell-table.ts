import type { CellView } from '../../analysis/cell-view.js';
import { grouped } from '../../engine/words.js';
import { hasRate, intervalTitle, outcomeColumns, type ResultView, showsWins } from '../view.js';
import { basisOf } from '../words/basis.js';
import { opponentsLabel, relationIn } from '../words/labels.js';
import { scaleOf } from '../words/scale.js';
import { nounFor } from '../words/settings.js';
import { factorsOf } from './factors.js';
import { html, type Markup } from './markup.js';
import { lengthMeasure, type Measure, objectiveMeasure, scoreMeasure } from './measures.js';
import type { TableColumn } from './page-data.js';
import { figuresTable } from './page-shell.js';

type Keys = (number | null)[];

function figures(heading: string, unit: string, keys: Keys, text: (key: number, row: number) => string): TableColumn {
  return { heading, unit, keys, texts: keys.map((key, row) => (key === null ? '' : text(key, row))) };
}

const unlessAllZero = (column: TableColumn) => column.keys?.some(Boolean) === true && column;

/** The columns that tell the rows apart. There are none for a lone cell. */
export function nameColumns(view: ResultView): TableColumn[] {
  const { cells } = view;
  const sides = [
    { heading: 'Strategy', prefix: '', texts: cells.map((cell) => cell.strategies[0] ?? '') },
    { heading: 'Opponent', prefix: `${relationIn(cells[0])} `, opponent: true, texts: cells.map(opponentsLabel) },
  ];
  const varies = ({ texts }: TableColumn) => texts.some((text) => text !== texts[0]);
  const ofRules = factorsOf(view)
    .filter(({ kind, title }) => kind === 'variant' || (kind === 'sweep' && !title.includes('.')))
    .map(({ kind, title, numeric, of }) => {
      const texts = cells.map(of);
      return {
        heading: title,
        prefix: kind === 'sweep' ? `${title}=` : '',
        texts,
        keys: numeric ? texts.map(Number) : undefined,
      };
    });
  const shared = sides.flatMap((side) => (varies(side) ? [] : side.texts[0])).join(' ');
  return [...sides.filter(varies), ...ofRules].map((column, at) => (at === 0 ? { ...column, shared } : column));
}

/** What `--cell` takes. It comes last, since the names say more. */
export const numberColumn = (cells: readonly CellView[]): TableColumn =>
  figures(
    'Number',
    'for --cell',
    cells.map(({ number }) => number),
    String,
  );

function measureColumns(view: ResultView, { title, read }: Measure, unit: string) {
  const all = view.cells.map(read);
  const column = (heading: string, key: 'value' | 'low' | 'exact', text: (row: number) => string | undefined) => {
    const keys = all.map((measured) => measured?.reading[key] ?? null);
    return keys.some((each) => each !== null) && figures(heading, unit, keys, (_, row) => text(row) ?? '');
  };
  return {
    value: column(title, 'value', (row) => all[row]?.reading.text),
    interval: column(intervalTitle(view) || '', 'low', (row) => all[row]?.range),
    exact: column(`Exact ${title.toLowerCase()}`, 'exact', (row) => all[row]?.exact),
  };
}

/** `more` are a presenter's own, which follow the objective. */
export function tableColumns(view: ResultView, more: readonly TableColumn[] = []): TableColumn[] {
  const { cells, facts } = view;
  const [scale, { amount, amountUnit, winsTitle }] = [scaleOf(view), basisOf(view)];
  const aim = measureColumns(view, objectiveMeasure(view), scale.unit);
  const length = measureColumns(view, lengthMeasure(view), 'per game');
  const column = (heading: string, unit: string, read: (cell: CellView) => number | null, text = grouped) =>
    figures(heading, unit, cells.map(read), (key) => text(key));
  return [
    ...nameColumns(view),
    aim.value,
    aim.interval,
    aim.exact,
    ...more,
    showsWins(view) &&
      winsTitle !== scale.title &&
      column(winsTitle, amountUnit, (cell) => (hasRate(cell) ? cell.outcomes.win : null), amount),
    ...outcomeColumns(view).map(([heading, read]) =>
      column(heading, heading === 'Games' ? 'played' : amountUnit, read, amount),
    ),
    scale.measure !== 'length' && length.value,
    scale.measure !== 'length' && length.exact,
    unlessAllZero(column('Median', `${facts.unit}s`, (cell) => cell.length?.median ?? null)),
    unlessAllZero(column('99% within', `${facts.unit}s`, (cell) => cell.length?.p99 ?? null)),
    scale.measure !== 'score' && measureColumns(view, scoreMeasure, 'per game').value,
    cells.length > 1 && numberColumn(cells),
  ].filter((column) => column !== false);
}

export function tableSection({ cells, facts }: ResultView, columns: readonly TableColumn[]): Markup {
  const steady = ['Player 1 plays', `Every ${facts.cooperative ? 'other player' : 'opponent'} plays`].map(
    (words, player) => {
      const strategy = cells[0].strategies[player];
      return (
        strategy !== undefined &&
        cells.every((cell) =>
          cell.strategies.slice(player, player === 0 ? 1 : undefined).every((each) => each === strategy),
        ) &&
        ` ${words} ${strategy}.`
      );
    },
  );
  const note = html`${facts.playedForScore ? '' : "Wins and rates are player 1's. "}Lengths and scores are of the games that end.${steady}`;
  return figuresTable(columns, { note, rows: nounFor(cells)[1], file: 'summary.csv' });
}
