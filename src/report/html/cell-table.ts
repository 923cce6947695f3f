import type { CellView } from '../../analysis/cell-view.js';
import { grouped } from '../../engine/words.js';
import { hasDraws, outcomeColumns, type ResultView, showsWins } from '../view.js';
import { chance, level } from '../words/figures.js';
import { opponentsLabel } from '../words/labels.js';
import { scaleOf } from '../words/scale.js';
import { factorsOf } from './factors.js';
import { html, type Markup } from './markup.js';
import { lengthMeasure, objectiveMeasure, scoreMeasure } from './measures.js';
import type { TableColumn } from './page-data.js';
import { figuresTable } from './page-shell.js';

function figures(heading: string, keys: (number | null)[], text: (key: number, row: number) => string = grouped) {
  return { heading, keys, texts: keys.map((key, row) => (key === null ? '' : text(key, row))) };
}

const unlessAllZero = (column: Required<TableColumn>) => column.keys.some(Boolean) && column;

function identityColumns(view: ResultView): TableColumn[] {
  const { cells } = view;
  const sides = ['Strategy', 'Opponent'].map((heading, player) => ({
    heading,
    texts: cells.map((cell) => (player === 0 ? (cell.strategies[0] ?? '') : opponentsLabel(cell))),
  }));
  const ofRules = factorsOf(view).filter(
    ({ kind, title }) => kind === 'variant' || (kind === 'sweep' && !title.includes('.')),
  );
  const numbers = cells.map(({ number }) => number);
  return [
    figures('Cell', numbers, String),
    ...sides.filter(({ texts }) => texts.some((text) => text !== texts[0])),
    ...ofRules.map(({ title, numeric, of }) => {
      const texts = cells.map(of);
      return { heading: title, texts, keys: numeric ? texts.map(Number) : undefined };
    }),
  ];
}

export function tableColumns(view: ResultView): TableColumn[] {
  const { cells } = view;
  const [share, length, score] = [objectiveMeasure(view), lengthMeasure(view), scoreMeasure].map(({ title, read }) => {
    const all = cells.map(read);
    const column = (heading: string, key: 'value' | 'low' | 'exact', text: (row: number) => string | undefined) => {
      const keys = all.map((measured) => measured?.reading[key] ?? null);
      return keys.some((each) => each !== null) && figures(heading, keys, (_, row) => text(row) ?? '');
    };
    return {
      value: column(title, 'value', (row) => all[row]?.reading.text),
      interval: column(`${level(view.experiment.confidence)} interval`, 'low', (row) => all[row]?.range),
      exact: column(`Exact ${title.toLowerCase()}`, 'exact', (row) => all[row]?.exact),
    };
  });
  const column = (heading: string, read: (cell: CellView) => number | null, text = grouped) =>
    figures(heading, cells.map(read), (key) => text(key));
  const scale = scaleOf(view);
  const amount = view.sampled ? grouped : chance;
  return [
    ...identityColumns(view),
    share.value,
    share.interval,
    share.exact,
    showsWins(view) &&
      (view.sampled || hasDraws(cells) || !scale.ofWins) &&
      column('Wins', (cell) => cell.outcomes.win, amount),
    ...outcomeColumns(view).map(([heading, read]) => column(heading, read, amount)),
    scale.measure !== 'length' && length.value,
    scale.measure !== 'length' && length.exact,
    unlessAllZero(column('Median', (cell) => cell.length?.median ?? null)),
    unlessAllZero(column('99% within', (cell) => cell.length?.p99 ?? null)),
    scale.measure !== 'score' && score.value,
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
  const note = html`A cell is one set of rules with one strategy for each player. ${facts.playedForScore ? '' : "Wins and rates are player 1's."}${steady}`;
  return figuresTable(columns, { note, rows: 'cells', file: 'summary.csv' });
}
