import type { CellResult } from '../../analysis/results.js';
import type { ActionFigures } from '../../analysis/sampled/action-figures.js';
import { grouped, plural, printable } from '../../engine/words.js';
import { bars } from '../charts/bars.js';
import { type Chart, chart, tip } from '../charts/chart.js';
import { type Dot, dots } from '../charts/dots.js';
import type { ResultView } from '../view.js';
import { ActionWords, rateText } from '../words/actions.js';
import { percentWithRange, widthOf } from '../words/figures.js';
import { countOf } from '../words/settings.js';
import { html, type Markup } from './markup.js';
import { sentences } from './measures.js';
import { plainTable } from './plain-table.js';
import { rowViews } from './ranking-charts.js';

/** The rest are in actions.csv. */
const MOST = { cells: 20, rows: 200, openRows: 30 };

const labelled = (actions: readonly ActionFigures[] = []) =>
  actions.map((row) => ({ ...row, label: printable(row.action) }));

const takenText = ({ taken, offered }: ActionFigures): string =>
  `Taken ${grouped(taken)} of the ${plural(offered, 'time')} that it was on offer`;

function differenceDots(row: ActionFigures & { label: string }, words: ActionWords): Dot[] {
  const { label, difference, verdict } = row;
  if (difference === null || difference.low === null || difference.high === null) return [];
  const [value, low, high] = [difference.value, difference.low, difference.high].map((x) => x * words.scale.gapFactor);
  const text = words.gap(difference);
  const lines = tip(
    label,
    `${words.scale.title} ${words.mean(row.whenTaken)} when taken, ${words.mean(row.whenPassed)} when passed over`,
    `${words.gapInFull(difference)}: ${verdict}`,
    takenText(row),
  );
  return [{ label, value, low, high, text, tip: lines, look: verdict === 'no clear difference' ? 'ring' : undefined }];
}

export function actionCharts(view: ResultView, results: readonly CellResult[]): Chart[] {
  const words = new ActionWords(view, results);
  const cells = words.cells.slice(0, MOST.cells);
  const title = `${words.scale.title} when taken, less when passed over${words.scale.isRate ? ', in points' : ''}`;
  const differences = cells.flatMap((cell) => {
    const rows = labelled(cell.actions).flatMap((row) => differenceDots(row, words));
    const zero = { value: 0, label: 'no difference' };
    return rowViews(words.label(cell), rows, (shown) => dots(shown, 'Action', { title, format: '+f' }, zero));
  });
  const rates = cells.flatMap((cell) => {
    const rows = labelled(cell.actions).flatMap(({ label, takeRate, ...row }) => {
      const lines = tip(
        label,
        takeRate && widthOf(takeRate) > 0 && percentWithRange(takeRate),
        takenText({ ...row, takeRate }),
      );
      return takeRate === null ? [] : { ...takeRate, label, text: rateText(takeRate), tip: lines };
    });
    rows.sort((a, b) => b.value - a.value);
    return rowViews(words.label(cell), rows, (shown) => bars(shown, 'Action', { title: 'Taken', format: '%' }));
  });
  const caption = sentences(
    words.scale.direction === 'minimize' && 'Less is better.',
    'A full dot is a clear difference; a ring is not.',
    ...words.caution,
  );
  return [
    ...chart('Which actions go with a better result', caption, differences),
    ...chart('How often each action is taken', "Of player 1's decisions that offered it beside another.", rates),
  ];
}

export function actionsSection(record: { cells: readonly CellResult[] }, view: ResultView): Markup | false {
  const words = new ActionWords(view, record.cells);
  const tables = words.cells.slice(0, MOST.cells).map((cell, index) => {
    const [headings, rows] = [words.headings(cell), words.rows(cell, ({ action }) => printable(action))];
    const rest =
      rows.length > MOST.rows && `The first ${MOST.rows} of ${grouped(rows.length)}. All are in actions.csv.`;
    return html`<details${index === 0 && rows.length <= MOST.openRows && ' open'}><summary>${words.title(cell)}</summary>
${plainTable(words.title(cell), headings, rows.slice(0, MOST.rows))}
<p class="note">${sentences(rest, record.cells.length > 1 && words.finding(cell), ...words.gaps(cell))}</p></details>`;
  });
  const units = `On offer counts decisions, and Taken is a part of those. The next figures are the ${words.scale.noun}${words.scale.isRate ? ', and its difference in percentage points' : ''}.`;
  const rest =
    words.cells.length > MOST.cells &&
    `These are the first ${countOf(words.cells, MOST.cells)}. All are in actions.csv.`;
  return (
    tables.length > 0 &&
    html`<section id="actions">
<h2>The actions</h2>
<p class="note">${sentences(...words.caution, words.method, units, rest)}</p>
${tables}
</section>`
  );
}
