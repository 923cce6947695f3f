import { join } from 'node:path';
import { writeWhole } from '../sim/record/files.js';
import type { AnyRecord } from '../sim/record/record.js';
import { csvText } from './csv.js';
import { csvTables } from './csv-tables.js';
import { reportPage } from './html/page.js';

export const REPORT_FILE = 'report.html';

/** Writes the CSV files and the report of a record, and returns their names. */
export function writeOutputs(folder: string, record: AnyRecord): string[] {
  const tables = csvTables(record);
  for (const table of tables) writeWhole(join(folder, table.name), csvText(table));
  const names = tables.map((table) => table.name);
  writeWhole(join(folder, REPORT_FILE), reportPage(record, folder, names));
  return [...names, REPORT_FILE];
}
