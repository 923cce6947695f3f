import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { AnyRecord } from '../../analysis/provenance.js';
import { filesOf } from '../../report/files.js';

import { command, folderArgument } from '../commands.js';
import { writeWhole } from './files.js';

const ownFile = (name: string): string => readFileSync(new URL(`../../web/report/${name}`, import.meta.url), 'utf8');

/** As text: importing the libraries would take a quarter of a second. */
const library = (name: string): string =>
  readFileSync(new URL(`${name}.min.js`, import.meta.resolve(name)), 'utf8').replace(
    /\/\/# sourceMappingURL=\S+\s*$/,
    '',
  );

/** Writes the CSV files and the report of a record, and returns their names. */
export function writeOutputs(folder: string, record: AnyRecord): string[] {
  const files = filesOf(record, {
    styles: ownFile('page.css'),
    script: ownFile('main.js'),
    chartLibraries: () => ['vega', 'vega-lite', 'vega-embed'].map(library),
    command,
    folder: folderArgument(folder),
  });
  for (const { name, pieces } of files) writeWhole(join(folder, name), pieces());
  return files.map(({ name }) => name);
}
