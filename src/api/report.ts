import { writeOutputs } from '../report/outputs.js';
import { RunFolder } from '../sim/record/folder.js';
import { planOf, readRecord, requireRunFolder, requireSoundCounts, tallyOf } from '../sim/record/read.js';
import type { RunRecord } from '../sim/record/record.js';
import { cellResult } from '../sim/stats/cell-result.js';
import { runResult } from '../sim/stats/run-result.js';

/** Every figure follows from the counts, so a record that was saved in mid-run gets its comparisons too. */
function fromCounts(record: RunRecord, folder: string): RunRecord {
  requireSoundCounts(record, folder);
  const cells = record.cells.map((cell) => ({
    ...cellResult(cell, { ...cell, tally: tallyOf(cell) }, record.experiment.confidence),
    exact: cell.exact,
  }));
  return { ...record, ...runResult(planOf(record), cells) };
}

/** Writes the CSV files and the report again from the record. */
export async function rewriteOutputs(path: string): Promise<{ folder: string; files: string[] }> {
  const folder = await RunFolder.open(requireRunFolder(path));
  try {
    const record = await readRecord(folder.path);
    folder.requireFilesClosed();
    return {
      folder: folder.path,
      files: writeOutputs(folder.path, record.kind === 'run' ? fromCounts(record, folder.path) : record),
    };
  } finally {
    folder.release();
  }
}
