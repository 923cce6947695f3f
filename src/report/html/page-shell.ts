/** What every page has, whatever it is about: styles, charts, a table that sorts, and its files packed inside. */
import { grouped } from '../../engine/words.js';
import type { Chart } from '../charts/chart.js';
import { chartSection } from './chart-section.js';
import { type Content, dataScript, html, Markup } from './markup.js';
import type { PackedFiles, TableColumn } from './page-data.js';

import { classOf, otherNames } from './row-names.js';

export const REPORT_FILE = 'report.html';

/** The text that a page carries inside it. */
export interface PageAssets {
  styles: string;
  script: string;
  chartLibraries(): string[];
  /** The host's own, where it has one: a script is slow to start on the tables of many cells. */
  gzip?(bytes: Uint8Array): Uint8Array;
}

export interface PageContent {
  title: string;
  top: Markup;
  charts: readonly Chart[];
  /** What follows the charts, among it the `figuresTable` of `columns`. */
  below: Markup;
  columns: readonly TableColumn[];
  packed: PackedFiles;
}

/** The rows that are written as HTML, for a reader without scripts. */
const PLAIN_ROWS = 200;

/** `rows` says what the rows are, and `file` holds them all. */
export function figuresTable(
  columns: readonly TableColumn[],
  { note, rows: noun, file }: { note: Content; rows: string; file: string },
): Markup {
  const count = columns[0].texts.length;
  const style = (at: number, row?: number) => html` class="${classOf(columns[at], at, row)}"`;
  const also = (row: number) => html` data-also="${otherNames(columns, row)}"`;
  const cells = (row: number) =>
    columns.map((column, at) => html`<td${style(at, row)}${at === 0 && also(row)}>${column.texts[row]}</td>`);
  const rows = columns[0].texts.slice(0, PLAIN_ROWS).map((_, row) => html`<tr>${cells(row)}</tr>\n`);
  const rest = count > PLAIN_ROWS && `The first ${PLAIN_ROWS} of ${grouped(count)} ${noun}. All are in ${file}.`;
  return html`<section id="cells">
<h2>The figures</h2>
<p class="note">${note}</p>
<div class="scrolls" tabindex="0" role="group" aria-label="The ${noun}"><table>
<thead><tr>${columns.map((column, at) => html`<th scope="col"${style(at)}>${column.heading}${column.unit && html`<small>${column.unit}</small>`}</th>`)}</tr></thead>
<tbody>${rows}</tbody>
</table></div>
<p class="pager note">${rest}</p>
</section>`;
}

/** Nothing may be fetched. Vega compiles its expressions, and a PNG is made by way of an image in memory. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; img-src data: blob:";

export function* pageShell(
  { title, top, charts, below, columns, packed }: PageContent,
  assets: PageAssets,
): Iterable<string> {
  yield html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${title}</title>
<link rel="icon" href="data:,">
<style>${new Markup(assets.styles)}</style>
</head>
<body>
<main>
${top}
${chartSection(charts)}
${below}
<footer class="note">Made with dicesim. The charts are drawn by Vega, Vega-Lite and Vega-Embed, © University of Washington
Interactive Data Lab, under the BSD 3-Clause licence.</footer>
</main>
`.source;
  for (const [index, { views }] of charts.entries()) yield dataScript(`views-${index}`, views);
  yield dataScript('columns', columns);
  yield dataScript('files', packed);
  for (const library of charts.length > 0 ? assets.chartLibraries() : []) yield `<script>${library}</script>\n`;
  yield `<script>${assets.script}</script>\n</body>\n</html>\n`;
}
