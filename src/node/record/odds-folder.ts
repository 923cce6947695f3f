import { join } from 'node:path';
import { InputError } from '../../engine/errors.js';
import { printable } from '../../engine/words.js';
import { REPORT_FILE } from '../../report/html/page-shell.js';
import type { OddsResult } from '../../report/odds/answer.js';
import { ODDS_TABLES, oddsFiles } from '../../report/odds/files.js';
import { shownPath } from '../paths.js';
import { remove, writeWhole } from './files.js';
import { RunFolder } from './folder.js';
import { pageAssets } from './page-assets.js';
import { RECORD_FILE } from './record.js';

/** Writes the CSV files and the page, and returns their names. They take the place of earlier odds, and of nothing else. */
export async function saveOdds(path: string, result: OddsResult, command: string, force = false): Promise<string[]> {
  const folder = await RunFolder.open(path);
  try {
    const { contents } = folder;
    const shown = printable(shownPath(path));
    if (contents.includes(RECORD_FILE))
      throw new InputError(`The folder ${shown} holds a run. Choose another with --out.`);
    const holdsOdds = ODDS_TABLES.slice(0, 2).every((name) => contents.includes(name));
    const inTheWay = [...ODDS_TABLES, REPORT_FILE].find((name) => contents.includes(name));
    if (inTheWay !== undefined && !holdsOdds && !force)
      throw new InputError(`The folder ${shown} already has a ${inTheWay}. Choose another with --out, or add --force.`);
    const files = oddsFiles(result, pageAssets(), command);
    for (const { name, pieces } of files) writeWhole(join(path, name), pieces());
    const names = files.map(({ name }) => name);
    if (holdsOdds) for (const stale of ODDS_TABLES.filter((name) => !names.includes(name))) remove(join(path, stale));
    return names;
  } finally {
    folder.release();
  }
}
