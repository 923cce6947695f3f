import { join } from 'node:path';
import { csvText } from '../../report/csv.js';
import { csvTables } from '../../report/csv-tables.js';
import { reportPage } from '../../report/html/page.js';
import { writeWhole } from './files.js';
import type { AnyRecord } from './record.js';

export const REPORT_FILE = 'report.html';

/** Writes the CSV files and the report of a record, and returns their names. */
export function writeOutputs(folder: string, record: AnyRecord): string[] {
  const tables = csvTables(record);
  for (const table of tables) writeWhole(join(folder, table.name), csvText(table));
  const names = tables.map((table) => table.name);
  writeWhole(join(folder, REPORT_FILE), reportPage(record, folder, names));
  return [...names, REPORT_FILE];
}
