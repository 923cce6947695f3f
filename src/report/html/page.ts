import type { AnyRecord } from '../../analysis/provenance.js';
import { presenterOf } from '../presenters/presenters.js';
import { tableColumns, tableSection } from './cell-table.js';
import { chartSection } from './chart-section.js';
import { downloadsSection, packFiles, type TextFile } from './downloads.js';
import { dataScript, html, Markup } from './markup.js';
import { type Commands, repeatSection } from './repeat-section.js';
import { rulesSection } from './rules-section.js';
import { pageTop, titleOf } from './top.js';

/** With the text that a page carries inside it. */
export interface PageSetting extends Commands {
  styles: string;
  script: string;
  chartLibraries(): string[];
}

/** Nothing may be fetched. Vega compiles its expressions, and a PNG is made by way of an image in memory. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; img-src data: blob:";

export function* reportPage(record: AnyRecord, csvFiles: readonly TextFile[], setting: PageSetting): Iterable<string> {
  const presenter = presenterOf(record);
  const { view } = presenter;
  const charts = presenter.charts();
  const columns = tableColumns(view);
  const packed = packFiles(csvFiles);
  yield html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${titleOf(view)}</title>
<link rel="icon" href="data:,">
<style>${new Markup(setting.styles)}</style>
</head>
<body>
<main>
${pageTop(presenter)}
${chartSection(charts)}
${tableSection(view, columns)}
${downloadsSection([...csvFiles.map(({ name }) => name), ...(record.gameRowBytes === null ? [] : ['games.csv'])], packed)}
${rulesSection(view)}
${repeatSection(record, presenter, setting)}
<footer class="note">Made with dicesim. The charts are drawn by Vega, Vega-Lite and Vega-Embed, © University of Washington
Interactive Data Lab, under the BSD 3-Clause licence.</footer>
</main>
`.source;
  for (const [index, { views }] of charts.entries()) yield dataScript(`views-${index}`, views);
  yield dataScript('columns', columns);
  yield dataScript('files', packed);
  for (const library of charts.length > 0 ? setting.chartLibraries() : []) yield `<script>${library}</script>\n`;
  yield `<script>${setting.script}</script>\n</body>\n</html>\n`;
}
