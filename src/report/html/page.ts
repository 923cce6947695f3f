import { readFileSync } from 'node:fs';
import type { AnyRecord } from '../../node/record/record.js';
import { tableColumns, tableSection } from './cell-table.js';
import { chartSection } from './chart-section.js';
import { chartsFor } from './choose-charts.js';
import { downloadsSection, packFiles } from './downloads.js';
import { dataScript, html, Markup } from './markup.js';
import { repeatSection } from './repeat-section.js';
import { rulesSection } from './rules-section.js';
import { pageTop, titleOf } from './top.js';

const LIBRARIES = ['vega', 'vega-lite', 'vega-embed'];

/** Nothing may be fetched. Vega compiles its expressions, and a PNG is made by way of an image in memory. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; img-src data: blob:";

const ownFile = (name: string): string => readFileSync(new URL(`../../web/report/${name}`, import.meta.url), 'utf8');

/** As text: importing the libraries would take a quarter of a second. */
const library = (name: string): string =>
  readFileSync(new URL(`${name}.min.js`, import.meta.resolve(name)), 'utf8').replace(
    /\/\/# sourceMappingURL=\S+\s*$/,
    '',
  );

/** The report, in pieces. `csvFiles` are already in `folder`. */
export function* reportPage(record: AnyRecord, folder: string, csvFiles: readonly string[]): Iterable<string> {
  const charts = chartsFor(record);
  const columns = tableColumns(record);
  const packed = packFiles(folder, csvFiles);
  yield html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${titleOf(record)}</title>
<link rel="icon" href="data:,">
<style>${new Markup(ownFile('page.css'))}</style>
</head>
<body>
<main>
${pageTop(record)}
${chartSection(charts)}
${tableSection(record, columns)}
${downloadsSection([...csvFiles, ...(record.gameRowBytes === null ? [] : ['games.csv'])], packed)}
${rulesSection(record)}
${repeatSection(record, folder)}
<footer class="note">Made with dicesim. The charts are drawn by Vega, Vega-Lite and Vega-Embed, © University of Washington
Interactive Data Lab, under the BSD 3-Clause licence.</footer>
</main>
`.source;
  for (const [index, { views }] of charts.entries()) yield dataScript(`views-${index}`, views);
  yield dataScript('columns', columns);
  yield dataScript('files', packed);
  for (const name of charts.length > 0 ? LIBRARIES : []) yield `<script>${library(name)}</script>\n`;
  yield `<script>${ownFile('main.js')}</script>\n</body>\n</html>\n`;
}
