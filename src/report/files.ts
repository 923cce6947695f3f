import type { AnyRecord } from '../analysis/provenance.js';
import { type CsvTable, csvText } from './csv/text.js';
import type { TextFile } from './html/downloads.js';
import { type PageSetting, reportPage } from './html/page.js';
import { REPORT_FILE } from './html/page-shell.js';
import { presenterOf } from './presenters/presenters.js';
import { bestExperiment } from './tune/best-experiment.js';
import { BEST_FILE } from './tune/best-file.js';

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
  const tables = presenterOf(record).csvTables().map(fileOf);
  const best = record.kind === 'tune' ? bestExperiment(record) : undefined;
  const next = best === undefined ? [] : [{ name: BEST_FILE, pieces: () => [best] }];
  return [...tables, ...next, { name: REPORT_FILE, pieces: () => reportPage(record, tables, setting) }];
}
