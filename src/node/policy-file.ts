/** policy.csv is the one table that no record could hold, so it is written from the solutions themselves. */
import { join } from 'node:path';
import type { Controls, Job } from '../analysis/job.js';
import type { PolicyTable } from '../analysis/solving/policy-table.js';
import { POLICY_FILE, policyCsv } from '../report/csv/policy.js';
import { csvText } from '../report/csv/text.js';
import { writeWhole } from './record/files.js';

/** Solves again any cell that `found` lacks. Returns the file's name. */
export async function writePolicy(folder: string, job: Job, controls: Controls, found: readonly PolicyTable[] = []) {
  const { policyTables } = await import('../analysis/solve.js');
  writeWhole(join(folder, POLICY_FILE), csvText(policyCsv(await policyTables(job, controls, found))));
  return POLICY_FILE;
}
