import type { AnyRecord } from '../analysis/provenance.js';
import { type CsvTable, csvText } from './csv/text.js';
import type { TextFile } from './html/downloads.js';
import { type PageSetting, reportPage } from './html/page.js';
import { REPORT_FILE } from './html/page-shell.js';
import { presenterOf } from './presenters/presenters.js';

export { REPORT_FILE };

/** In characters. */
const MOST_KEPT = 1e6;

/** A small table is written out once, and serves both as a file and inside the page. */
function fileOf(table: CsvTable): TextFile {
  let whole: string[] | undefined;
  function* anew(): Generator<string> {
    const kept: string[] = [];
    let length = 0;
    for (const piece of csvText(table)) {
      length += piece.length;
      if (length <= MOST_KEPT) kept.push(piece);
      yield piece;
    }
    if (length <= MOST_KEPT) whole = kept;
  }
  return { name: table.name, pieces: () => whole ?? anew() };
}

/** The files that are made from a record: the CSV tables, any experiment that follows from it, and the page. */
export function filesOf(record: AnyRecord, setting: PageSetting): TextFile[] {
  const presenter = presenterOf(record);
  const tables = presenter.csvTables().map(fileOf);
  const file = presenter.outline?.nextFile?.(record);
  const next = file === undefined ? [] : [{ name: file.name, pieces: () => [file.text] }];
  return [...tables, ...next, { name: REPORT_FILE, pieces: () => reportPage(record, tables, setting) }];
}
