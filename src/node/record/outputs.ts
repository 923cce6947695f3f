import { join } from 'node:path';
import type { AnyRecord } from '../../analysis/provenance.js';
import { filesOf } from '../../report/files.js';
import type { PageAssets } from '../../report/html/page-shell.js';
import { command } from '../commands.js';
import { writeWhole } from './files.js';
import { pageAssets } from './page-assets.js';

let assets: PageAssets | undefined;

/** Reads what every page carries, once. */
export function readAssets(): PageAssets {
  if (assets === undefined) {
    const own = pageAssets();
    const libraries = own.chartLibraries();
    assets = { ...own, chartLibraries: () => libraries };
  }
  return assets;
}

/** Writes the files that are made from a record, and returns their names. */
export function writeOutputs(folder: string, record: AnyRecord): string[] {
  const files = filesOf(record, { ...readAssets(), command });
  for (const { name, pieces } of files) writeWhole(join(folder, name), pieces());
  return files.map(({ name }) => name);
}
