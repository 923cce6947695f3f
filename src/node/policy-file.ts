/** policy.csv is the one table that no record could hold, so it is written from the solutions themselves. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Controls, Job } from '../analysis/job.js';
import type { AnyRecord } from '../analysis/provenance.js';
import type { SolveResult } from '../analysis/results.js';
import type { PolicyTable } from '../analysis/solving/policy-table.js';
import { InputError } from '../engine/errors.js';
import { listed } from '../engine/words.js';
import { POLICY_FILE, policyCsv } from '../report/csv/policy.js';
import { csvText } from '../report/csv/text.js';
import { writeWhole } from './record/files.js';
import { loadRecordedCode } from './record/recorded-code.js';

/** Solves again any cell that `found` lacks. Returns the file's name. */
export async function writePolicy(folder: string, job: Job, controls: Controls, found: readonly PolicyTable[] = []) {
  const { policyTables } = await import('../analysis/solve.js');
  writeWhole(join(folder, POLICY_FILE), csvText(policyCsv(await policyTables(job, controls, found))));
  return POLICY_FILE;
}

/** Writes the file again if a finished solution's folder has lost it. Returns the names of what it wrote. */
export async function restorePolicy(folder: string, record: AnyRecord & SolveResult): Promise<string[]> {
  if (!record.complete || existsSync(join(folder, POLICY_FILE))) return [];
  const { job, changed } = await loadRecordedCode(record, folder, {});
  if (changed.length > 0)
    throw new InputError(
      `The report is written, but not ${POLICY_FILE}, as ${listed(changed)} changed. Solve the game again.`,
    );
  // The record does not keep the budget, but shows that the game is within some budget.
  return [await writePolicy(folder, job, { maxStates: 1e8 })];
}
