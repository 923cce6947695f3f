import { existsSync } from 'node:fs';
import { InputError } from '../engine/errors.js';
import { listed, printable } from '../engine/words.js';
import { command, folderArgument } from '../report/commands.js';
import { shownPath } from '../sim/paths.js';
import { defaultFolder, RunFolder } from '../sim/record/folder.js';
import { runIds, withCurrentSources } from '../sim/record/former-ids.js';
import { readRecord } from '../sim/record/read.js';
import { type AnyRecord, RECORD_FILE } from '../sim/record/record.js';
import type { Result } from '../sim/results.js';
import type { Job } from './job.js';
import type { CommandOptions } from './options.js';

export interface Claim {
  folder: RunFolder;
  /** What the same command left there before. */
  earlier: AnyRecord | undefined;
}

function occupied({ path, contents }: RunFolder, record: AnyRecord | undefined): InputError {
  const files = `other files (${printable(listed(contents, 'and', 3))})`;
  const holds =
    record?.complete === false
      ? `an interrupted run, which \`${command('resume', folderArgument(path))}\` finishes. For a new run, choose`
      : `${contents.includes(RECORD_FILE) ? 'another run' : files}. Choose`;
  return new InputError(`The folder ${shownPath(path)} holds ${holds} another with --out, or overwrite with --force.`);
}

/** Locks the folder that a new result goes to, if it is to be saved. It must be empty, hold the same run, or be forced. */
export async function claimFolder(
  kind: Result['kind'],
  { plan, sources }: Job,
  options: CommandOptions,
): Promise<Claim | undefined> {
  if (options.out === undefined && !options.save) return undefined;
  if (options.out?.trim() === '') throw new InputError('The output folder has no name. Give one with --out.');
  const ids = runIds(kind, plan, sources.bundles);
  const name = kind === 'run' ? plan.experiment.name : `${plan.experiment.name}-${kind}`;
  const usual = ids.map((id) => defaultFolder(name, id));
  const folder = await RunFolder.open(options.out ?? usual.find(existsSync) ?? usual[0]);
  try {
    const { contents } = folder;
    const record = contents.includes(RECORD_FILE) ? await readRecord(folder.path).catch(() => undefined) : undefined;
    const earlier = record && ids.includes(record.id) ? withCurrentSources(record, sources.bundles) : undefined;
    if (!options.force && contents.length > 0 && earlier === undefined) throw occupied(folder, record);
    folder.requireFilesClosed();
    return { folder, earlier };
  } catch (error) {
    folder.release();
    throw error;
  }
}

/** Whether the same command, given again, goes on from the saved work rather than throwing it away. */
export function goesOn({ earlier }: Claim, { sources }: Job, { force }: CommandOptions): boolean {
  // An object has no hash, so nothing shows that it is still the code that did the saved work.
  return earlier?.complete === false && !force && !sources.hasObjects;
}
