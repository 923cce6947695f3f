import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, relative, resolve } from 'node:path';
import { InputError } from '../../engine/errors.js';
import { bundleFile, sha256 } from '../code/bundle.js';
import { isObjectId, Sources } from '../code/sources.js';
import type { Plan } from '../experiment/experiment.js';
import { shownPath } from '../paths.js';
import { planOf } from './read.js';
import type { AnyRecord, RecordedFile } from './record.js';

const hasHash = (path: string, hash: string): boolean => existsSync(path) && sha256(readFileSync(path)) === hash;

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

/** Loads the code that a record names, as it is now. `changed` lists the files that are no longer what they were. */
export async function loadRecordedCode(
  record: AnyRecord,
  folder: string,
  stepTimeout?: number,
): Promise<{ plan: Plan; sources: Sources; changed: string[] }> {
  const plan = planOf(record);
  if ([plan.game, ...plan.strategies.map((spec) => spec.source ?? '')].some(isObjectId)) {
    throw new InputError(
      'This run was given its game or a strategy as an object, so only that program can play it again.',
    );
  }
  const sources = new Sources([], stepTimeout);
  const ids = new Map<string | undefined, string>();
  const changed: string[] = [];
  for (const file of record.files) {
    const bundle = await bundleFile(findFile(file, record, folder));
    ids.set(file.id, sources.addBundle(bundle));
    if (bundle.id === file.id) continue;
    const hashes = new Map(
      [file, ...file.imports].map(({ path, sha256 }) => [relative(dirname(file.path), path), sha256]),
    );
    const edited = bundle.inputs.filter(
      ({ path, sha256 }) => hashes.get(relative(dirname(bundle.path), path)) !== sha256,
    );
    changed.push(...(edited.length > 0 ? edited : [bundle]).map(({ path }) => shownPath(path)));
  }
  const game = ids.get(plan.game) ?? plan.game;
  if (!sources.has(game))
    throw new InputError(`This run's game, ${record.game}, is not part of this version. Upgrade dicesim.`);
  const strategies = plan.strategies.map((spec) =>
    ids.has(spec.source) ? { ...spec, source: ids.get(spec.source) } : spec,
  );
  return { plan: { ...plan, game, strategies }, sources, changed: [...new Set(changed)] };
}
