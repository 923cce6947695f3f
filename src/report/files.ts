import type { AnyRecord } from '../analysis/provenance.js';
import { csvText } from './csv/text.js';
import type { TextFile } from './html/downloads.js';
import { type PageSetting, reportPage } from './html/page.js';
import { REPORT_FILE } from './html/page-shell.js';
import { presenterOf } from './presenters/presenters.js';

export { REPORT_FILE };

/** The files that are made from a record: the CSV tables, then the page. */
export function filesOf(record: AnyRecord, setting: PageSetting): TextFile[] {
  const tables = presenterOf(record)
    .csvTables()
    .map((table) => ({ name: table.name, pieces: () => csvText(table) }));
  return [...tables, { name: REPORT_FILE, pieces: () => reportPage(record, tables, setting) }];
}
