import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { AnyRecord } from '../../analysis/provenance.js';
import { cellsOf, FORMAT_VERSION } from '../../analysis/results.js';
import { InputError } from '../../engine/errors.js';
import { isObject } from '../../engine/plain-data.js';
import { STREAM_VERSION } from '../../engine/random/stream.js';
import { quoted } from '../../engine/words.js';
import type { Plan } from '../../experiment/experiment.js';
import { flawOf } from '../../sim/tally/tally.js';
import { shownPath } from '../paths.js';
import { causeOf } from './files.js';
import { readLargeJson } from './large-json.js';
import { migrated } from './migrations.js';
import { RECORD_FILE } from './record.js';

/** The run folder that a path names, itself or through its run.json, if it names one. */
export function runFolderAt(path: string): string | undefined {
  if (basename(path) === RECORD_FILE) return existsSync(path) ? dirname(path) : undefined;
  return existsSync(join(path, RECORD_FILE)) ? path : undefined;
}

export function requireRunFolder(path: string): string {
  const folder = runFolderAt(path);
  if (folder !== undefined) return folder;
  const cause =
    existsSync(path) && statSync(path).isDirectory() ? `it has no ${RECORD_FILE}` : 'there is no such folder';
  throw new InputError(`${quoted(path)} is not a run folder: ${cause}. \`sim run\` prints where its files went.`);
}

function damaged(folder: string, cause: string): InputError {
  return new InputError(
    `${shownPath(join(folder, RECORD_FILE))} ${cause}. Restore it from a copy, or run the experiment again.`,
  );
}

export async function readRecord(folder: string): Promise<AnyRecord> {
  let data: unknown;
  try {
    data = readLargeJson(join(folder, RECORD_FILE));
  } catch (error) {
    throw damaged(
      folder,
      error instanceof SyntaxError ? 'is cut short or is not JSON' : `cannot be read: ${causeOf(error)}`,
    );
  }
  if (!isObject(data) || typeof data.format !== 'number') throw damaged(folder, 'is not a record of dicesim');
  for (const [key, known] of Object.entries({ format: FORMAT_VERSION, stream: STREAM_VERSION })) {
    if (Number(data[key]) <= known || data[key] === undefined) continue;
    throw new InputError(
      `${shownPath(folder)} comes from a newer dicesim: it has ${key} ${quoted(data[key])}, and this version reads ${key} ${known}. Upgrade dicesim.`,
    );
  }
  const current = migrated(data);
  const flaw = (await import('./schema.js')).flawIn(current);
  if (flaw !== undefined) throw damaged(folder, `is damaged at ${flaw}`);
  const record = current as unknown as AnyRecord;
  const { lineups, strategies, pending = [] } = record.plan;
  const indices = [...lineups, ...pending.map(({ lineup }) => lineup)].flat();
  if (lineups.length !== cellsOf(record).length || indices.some((index) => index >= strategies.length)) {
    throw damaged(folder, 'is damaged: its plan does not match its cells');
  }
  return record;
}

/** For commands that build on the counts without playing them again. */
export function requireSoundCounts(record: AnyRecord, folder: string): void {
  if (record.kind !== 'run') return;
  const unsound = record.cells.findIndex((cell) => flawOf(cell, cell.wins.length) !== undefined);
  if (unsound >= 0) throw damaged(folder, `is damaged: the counts of cell ${unsound + 1} do not add up`);
}

export function planOf(record: AnyRecord): Plan {
  const { game, strategies, lineups, prepared, warnings } = record.plan;
  const cells = cellsOf(record).map((cell, index) => {
    const { rules, variant, swept } = cell;
    return {
      rules,
      variant,
      swept,
      players: ('wins' in cell ? cell.wins : cell.winChances).length,
      lineup: lineups[index],
    };
  });
  const { experiment, facts } = record;
  return { experiment, game, facts, strategies, prepared, cells: [...cells, ...(record.plan.pending ?? [])], warnings };
}
