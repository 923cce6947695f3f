import { existsSync } from 'node:fs';
import { type Controls, type Job, withPlan } from '../analysis/job.js';
import type { AnyRecord } from '../analysis/provenance.js';
import type { Kind, ResultOf } from '../analysis/results.js';
import type { PolicyTable } from '../analysis/solving/policy-table.js';
import { InputError } from '../engine/errors.js';
import { listed, printable } from '../engine/words.js';
import { forecastNotice } from '../report/words/forecast.js';
import { command, folderArgument } from './commands.js';
import type { CommandOptions } from './options.js';
import { shownPath } from './paths.js';
import { type Keeping, type Outcome, pursue } from './pursue.js';
import { defaultFolder, RunFolder } from './record/folder.js';
import { runIds, withCurrentSources } from './record/former-ids.js';
import { planOf, readRecord } from './record/read.js';
import { RECORD_FILE } from './record/record.js';

function occupied({ path, contents }: RunFolder, record: AnyRecord | undefined): InputError {
  const files = `other files (${printable(listed(contents, 'and', 3))})`;
  const holds =
    record?.complete === false
      ? `an interrupted run, which \`${command('resume', folderArgument(path))}\` finishes. For a new run, choose`
      : `${contents.includes(RECORD_FILE) ? 'another run' : files}. Choose`;
  return new InputError(`The folder ${shownPath(path)} holds ${holds} another with --out, or overwrite with --force.`);
}

/** Adds policy.csv to a finished solution that asks for it. */
export async function pursueAndSave<K extends Kind>(kind: K, job: Job, options: CommandOptions, keeping: Keeping) {
  if (!job.plan.experiment.policy) return pursue(kind, job, options, keeping);
  const found: PolicyTable[] = [];
  const onPolicy = (cell: number, table: PolicyTable): void => {
    found[cell] = table;
  };
  const watching: CommandOptions & Controls = { ...options, onPolicy };
  const outcome = await pursue(kind, job, watching, keeping);
  const { complete, folder } = outcome.result;
  if (!complete || folder === undefined) return outcome;
  const { writePolicy } = await import('./policy-file.js');
  const files = [...(outcome.effort.files ?? []), await writePolicy(folder, job, options, found)];
  return { ...outcome, effort: { ...outcome.effort, files } };
}

/** Answers a new question. Its folder, if it has one, must be empty, hold the same experiment, or be forced. */
export async function ask<K extends Kind>(kind: K, job: Job, options: CommandOptions): Promise<Outcome<ResultOf<K>>> {
  const forecast = kind === 'run' && forecastNotice(job.plan);
  if (forecast) options.onNotice?.(forecast);
  if (options.out === undefined && !options.save) {
    if (options.gamesCsv && kind === 'run') throw new InputError('games.csv needs a folder to be saved in.');
    if (job.plan.experiment.policy) throw new InputError('policy.csv needs a folder to be saved in.');
    return pursue(kind, job, options, {});
  }
  if (options.out?.trim() === '') throw new InputError('The output folder has no name. Give one with --out.');
  const { plan, sources } = job;
  const ids = runIds(kind, plan, sources.bundles);
  const usual = ids.map((id) => defaultFolder(plan.experiment.name + (kind === 'run' ? '' : `-${kind}`), id));
  const folder = await RunFolder.open(options.out ?? usual.find(existsSync) ?? usual[0]);
  try {
    const { contents } = folder;
    const record = contents.includes(RECORD_FILE) ? await readRecord(folder.path).catch(() => undefined) : undefined;
    const earlier = record && ids.includes(record.id) ? withCurrentSources(record, sources.bundles) : undefined;
    if (!options.force && contents.length > 0 && earlier === undefined) throw occupied(folder, record);
    folder.requireFilesClosed();
    // An object has no hash, so nothing shows that it is still the code that did the saved work.
    if (earlier?.complete !== false || options.force || sources.hasObjects)
      return await pursueAndSave(kind, job, options, { folder, earlier });
    options.onNotice?.('This was interrupted before, so it goes on from what was saved.');
    return await pursueAndSave(kind, withPlan(job, planOf(earlier)), options, { folder, earlier, resumes: 'sample' });
  } finally {
    folder.release();
  }
}
