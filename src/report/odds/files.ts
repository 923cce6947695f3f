/** The CSV files and the page of `sim odds`. */
import { type CsvTable, csvText } from '../csv/text.js';
import { downloadsSection, packFiles, type TextFile } from '../html/downloads.js';
import { html, type Markup } from '../html/markup.js';
import type { TableColumn } from '../html/page-data.js';
import { figuresTable, type PageAssets, pageShell, REPORT_FILE } from '../html/page-shell.js';
import { ANYWHERE, commandList } from '../html/repeat-section.js';
import { amountText, boundsText, chanceText, type OddsResult, type Roll, VISIBLE } from './answer.js';
import { oddsCharts } from './charts.js';
import { MEASURES, rowLabel, rowsOf } from './rows.js';
import { spreadText } from './terminal.js';

/** With more totals than this, the page's table leaves out the rarest. */
const MOST_ROWS = 1000;

export const ODDS_TABLES = ['odds.csv', 'rolls.csv', 'versus.csv'] as const;

function csvTables({ rolls, versus }: OddsResult): CsvTable[] {
  const [totalsName, rollsName, versusName] = ODDS_TABLES;
  const tables: CsvTable[] = [
    {
      name: totalsName,
      columns: ['expression', 'total', 'exactly', 'at_least', 'at_most'],
      rows: () =>
        rolls.flatMap(({ expression, totals }) =>
          totals.map((row) => [expression, row.total, row.exactly, row.atLeast, row.atMost]),
        ),
    },
    {
      name: rollsName,
      columns: ['expression', 'mean', 'sd', 'median', 'cut', 'reading'],
      rows: () =>
        rolls.map(({ expression, mean, sd, median, cut, reading }) => [expression, mean, sd, median, cut, reading]),
    },
  ];
  if (versus === undefined) return tables;
  const row = [...rolls.map(({ expression }) => expression), versus.higher, versus.equal, versus.lower];
  return [...tables, { name: versusName, columns: ['first', 'second', 'higher', 'equal', 'lower'], rows: () => [row] }];
}

export function tableColumns(rolls: readonly Roll[]): TableColumn[] {
  const rows = rowsOf(rolls, rolls.some(({ totals }) => totals.length > MOST_ROWS) ? VISIBLE : 0);
  const chances = MEASURES.flatMap(([measure, title]) =>
    rolls.map(({ expression }, roll) => {
      const keys = rows.map(({ odds }) => odds[roll][measure]);
      return {
        heading: rolls.length > 1 ? `${title}: ${expression}` : title,
        unit: 'chance',
        keys,
        texts: keys.map(chanceText),
      };
    }),
  );
  return [{ heading: 'Total', keys: rows.map(({ first }) => first), texts: rows.map(rowLabel) }, ...chances];
}

function top({ rolls, finding, notes }: OddsResult, title: string): Markup {
  const figure = (name: string, value: string, detail: string) =>
    html`<div><dt>${name}</dt><dd><b>${value}</b> <span>${detail}</span></dd></div>`;
  const [{ asked, mean, sd, median }] = rolls;
  const figures =
    rolls.length > 1
      ? rolls.map((roll) => figure(`Mean of ${roll.expression}`, amountText(roll.mean, 2), spreadText(roll, 2)))
      : [
          asked && figure(`Chance of ${boundsText(asked)}`, chanceText(asked.chance), asked.fraction ?? ''),
          figure('Mean', amountText(mean, 2), 'the average of many rolls'),
          figure('Spread', amountText(sd, 2), 'the standard deviation'),
          figure('Median', amountText(median), 'the middle roll'),
        ];
  return html`<header>
<p class="scope">Exact odds of dice</p>
<h1>${title}</h1>
${rolls.map(({ expression, reading }) => html`<p class="question">${rolls.length > 1 && html`<b>${expression}:</b> `}${reading}</p>`)}
<p id="finding">${finding}</p>
${notes.map((note) => html`<p class="note">${note}</p>`)}
<dl class="key-figures">${figures}</dl>
</header>`;
}

function page(
  result: OddsResult,
  csvFiles: readonly TextFile[],
  assets: PageAssets,
  command: string,
): Iterable<string> {
  const title = result.rolls.map(({ expression }) => expression).join(result.versus ? ' vs ' : ', ');
  const columns = tableColumns(result.rolls);
  const packed = packFiles(csvFiles);
  const isShort = result.rolls.some(({ totals }) => totals.length > MOST_ROWS);
  const note = `The chance of each total.${isShort ? ` Any at either end with less than 0.0001% together are only in ${ODDS_TABLES[0]}.` : ''}`;
  const below = html`${figuresTable(columns, { note, rows: 'totals', file: ODDS_TABLES[0] })}
${downloadsSection(
  csvFiles.map(({ name }) => name),
  packed,
)}
<section id="repeat">
<h2>Repeat it</h2>
${commandList(ANYWHERE, [['Work it out again', command]])}
</section>`;
  return pageShell({ title, top: top(result, title), charts: oddsCharts(result), below, columns, packed }, assets);
}

/** `command` is the one that gives this result again. */
export function oddsFiles(result: OddsResult, assets: PageAssets, command: string): TextFile[] {
  const tables = csvTables(result).map((table) => ({ name: table.name, pieces: () => csvText(table) }));
  return [...tables, { name: REPORT_FILE, pieces: () => page(result, tables, assets, command) }];
}
