import { join } from 'node:path';
import type { AnyRecord } from '../../analysis/provenance.js';
import { filesOf } from '../../report/files.js';

import { command, folderArgument } from '../commands.js';
import { writeWhole } from './files.js';
import { pageAssets } from './page-assets.js';

/** Writes the CSV files and the report of a record, and returns their names. */
export function writeOutputs(folder: string, record: AnyRecord): string[] {
  const files = filesOf(record, {
    ...pageAssets(),
    command,
    folder: folderArgument(folder),
  });
  for (const { name, pieces } of files) writeWhole(join(folder, name), pieces());
  return files.map(({ name }) => name);
}
