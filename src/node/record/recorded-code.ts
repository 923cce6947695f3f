import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import type { Job } from '../../analysis/job.js';
import type { AnyRecord, RecordedFile } from '../../analysis/provenance.js';
import { InputError } from '../../engine/errors.js';
import { isObjectId, Sources } from '../../experiment/sources.js';
import { bundleFile, bundleId, hashesOf } from '../code/bundle.js';
import { nodeHost } from '../host.js';
import type { CommandOptions } from '../options.js';
import { shownPath } from '../paths.js';
import { withSources } from './former-ids.js';
import { planOf, readRecord, requireRunFolder } from './read.js';

const hasHash = (path: string, hash: string): boolean =>
  existsSync(path) && Object.values(hashesOf(path)).includes(hash);

/** A run folder may have moved with its project or alone, or been sent with the file inside or beside it. */
function findFile(file: RecordedFile, record: AnyRecord, folder: string): string {
  const beside = [folder, dirname(resolve(folder)), '.'].map((place) => resolve(place, basename(file.path)));
  const recorded = [resolve(folder, record.base ?? '', file.path), resolve(file.path)];
  const found = recorded.find(existsSync) ?? beside.find((path) => hasHash(path, file.sha256));
  if (found !== undefined) return found;
  throw new InputError(
    `This run needs ${shownPath(recorded[0])}, which is missing. Put it back there, or in the run folder.`,
  );
}

/** Reads a run and loads its code, with a notice for each file that has changed. */
export async function openRecordedRun(path: string, options: CommandOptions) {
  const folder = requireRunFolder(path);
  const record = await readRecord(folder);
  const { changed, job } = await loadRecordedCode(record, folder, options);
  for (const file of changed) options.onNotice?.(`${file} has changed since this run was recorded.`);
  return { record, job, changed };
}

/** Loads the code that a record names, as it is now. `changed` lists the files that are no longer what they were. */
export async function loadRecordedCode(
  record: AnyRecord,
  folder: string,
  options: CommandOptions,
): Promise<{ job: Job; changed: string[] }> {
  const plan = planOf(record);
  if ([plan.game, ...plan.strategies.map((spec) => spec.source ?? '')].some(isObjectId)) {
    throw new InputError(
      'This run was given its game or a strategy as an object, so only that program can play it again.',
    );
  }
  const host = nodeHost(options);
  const sources = new Sources(host);
  const ids = new Map<string, string>();
  const changed: string[] = [];
  for (const file of record.files) {
    const bundle = await bundleFile(findFile(file, record, folder));
    ids.set(file.id, sources.addBundle(bundle));
    if (bundle.id === file.id) continue;
    const recorded = [file, ...file.imports].map(({ sha256 }) => sha256);
    const found = bundle.hashes.map((hashes) => Object.values(hashes).find((hash) => recorded.includes(hash)) ?? '');
    // Release 1 made the id from the files as they were saved, line endings and all.
    if (bundleId(found) === file.id) continue;
    const edited = bundle.inputs.filter((_, at) => found[at] === '');
    changed.push(...(edited.length > 0 ? edited : [bundle]).map(({ path }) => shownPath(path)));
  }
  const job = { plan: withSources(plan, ids), sources, host };
  if (!sources.has(job.plan.game))
    throw new InputError(`This run's game, ${record.game}, is not part of this version. Upgrade dicesim.`);
  return { job, changed: [...new Set(changed)] };
}
