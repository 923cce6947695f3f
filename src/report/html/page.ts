import type { AnyRecord } from '../../analysis/provenance.js';
import { presenterOf } from '../presenters/presenters.js';
import { tableColumns, tableSection } from './cell-table.js';
import { downloadsSection, packFiles, type TextFile } from './downloads.js';
import { gameSection } from './game-section.js';
import { html } from './markup.js';
import { figuresTable, type PageAssets, pageShell } from './page-shell.js';
import { type Commands, repeatSection } from './repeat-section.js';
import { rulesSection } from './rules-section.js';
import { pageTop, titleOf } from './top.js';

export type PageSetting = Commands & PageAssets;

export function reportPage(record: AnyRecord, csvFiles: readonly TextFile[], setting: PageSetting): Iterable<string> {
  const presenter = presenterOf(record);
  const { view, outline } = presenter;
  const charts = presenter.charts();
  const table = outline?.table ?? presenter.table?.();
  const columns = table?.columns ?? tableColumns(view, presenter.moreColumns?.());
  const packed = packFiles(csvFiles, setting.gzip);
  const below = html`${presenter.sections?.()}
${table ? figuresTable(columns, table) : tableSection(view, columns)}
${downloadsSection([...csvFiles.map(({ name }) => name), ...(record.gameRowBytes === null ? [] : ['games.csv'])], packed)}
${gameSection(record, presenter)}
${rulesSection(view)}
${repeatSection(record, presenter, setting)}`;
  return pageShell({ title: titleOf(presenter), top: pageTop(presenter), charts, below, columns, packed }, setting);
}
